//! A Jupyter notebook as a submission.

use serde_json::json;

use crate::class::totals;
use crate::scene::{Scene, needs};

fn notebook(cells: &[&str], language: &str) -> String {
    let picture = json!([{ "data": { "image/png": "A".repeat(2_000_000) } }]);
    let code = |text: &&str| json!({ "cell_type": "code", "source": Vec::from_iter(text.split_inclusive('\n')), "outputs": picture });
    let all =
        cells.iter().map(code).chain([json!({ "cell_type": "markdown", "source": "print(0)" })]);
    json!({ "cells": Vec::from_iter(all), "metadata": { "kernelspec": { "language": language } } })
        .to_string()
}

#[test]
fn a_notebook_is_judged_by_its_code_cells() {
    needs!("python3");
    let scene = Scene::new();
    let cells = [
        "!pip install it's\n%matplotlib inline\nfiles = !ls\nlen?",
        "%%bash\necho 1",
        "  pip install a\n  !pip install \\\n    b\n  display(\n    1)",
        "%%capture\nprint(1)",
        "%%time\nif True:\n    !ls\n%time n = int(input())",
        "print((n\n  % 5)\n  , n \\\n != 1, '''\n%a\n!b''')",
    ];
    scene.case("1", "7", "2 True\n%a\n!b").file("hw/a/Untitled.ipynb", notebook(&cells, "python"));
    scene.file("hw/a/.ipynb_checkpoints/Untitled-checkpoint.ipynb", notebook(&["1/0"], "python"));
    scene.grader("run c hw/a/Untitled.ipynb").exits(0);
    scene.grader("run c hw/a").exits(0);
    scene
        .file("hw/b.ipynb", notebook(&["print(1)"], "python"))
        .file("hw/r.ipynb", notebook(&[], "R"));
    scene.grader("class c hw --out out").exits(0).prints_with("notebook-not-python", &[]);
    assert_eq!(totals(&scene), "a=100 b=0 r=");
    scene
        .file("cut.ipynb", "{\"cells\": [")
        .grader("run c cut.ipynb")
        .refuses_with("notebook-damaged", &["cut.ipynb"]);
    scene
        .case("1", "7", "8")
        .file("f.ipynb", notebook(&["def f(n): return n + 1", "f(int(input()))"], "python"));
    scene.grader("run c f.ipynb --function f").exits(0);
}
