# What grader says, in English. The syntax is Project Fluent's.
#
# An entry's name is the `code` that reports, the log and events carry, so it never changes, and
# neither do its arguments. Its words may. An entry with a `$fault` only says where that fault
# arose, and the code is then the fault's.
#
# SIZE and MEMORY take bytes, TIME and LIMIT take a duration, and COUNT groups digits by three.
# KEY gives a text's letters and digits in lower case, so that a variant can translate the system's words.

## Shared parts

advised = { $fault }; { $advice }
at-line = { $path }:{ $line }: { $fault }
checking-program =
    { $is_interactor ->
        [true] interactor
       *[false] checker
    }
command-empty = the command is empty
could-not = could not { $what }: { $reason }
could-not-read = could not read { $path }: { $reason }
count-answers = { COUNT($answers) } { $answers ->
    [one] answer
   *[other] answers
}
count-bytes = { COUNT($bytes) } { $bytes ->
    [one] byte
   *[other] bytes
}
count-cases = { COUNT($cases) } { $cases ->
    [one] case
   *[other] cases
}
count-files = { COUNT($files) } { $files ->
    [one] file
   *[other] files
}
count-generated-inputs = { COUNT($generated_inputs) } { $generated_inputs ->
    [one] generated input
   *[other] generated inputs
}
count-grades = { COUNT($grades) } { $grades ->
    [one] grade
   *[other] grades
}
count-groups = { COUNT($groups) } { $groups ->
    [one] group
   *[other] groups
}
count-inputs = { COUNT($inputs) } { $inputs ->
    [one] input
   *[other] inputs
}
count-lines = { COUNT($lines) } { $lines ->
    [one] line
   *[other] lines
}
count-links = { COUNT($links) } { $links ->
    [one] link
   *[other] links
}
count-more-cases = { COUNT($more_cases) } { $more_cases ->
    [one] more case
   *[other] more cases
}
count-more-failures = { COUNT($more_failures) } { $more_failures ->
    [one] more failure
   *[other] more failures
}
count-more-lines = { COUNT($more_lines) } { $more_lines ->
    [one] more line
   *[other] more lines
}
count-processes = { COUNT($processes) } { $processes ->
    [one] process
   *[other] processes
}
count-rungs = { COUNT($rungs) } { $rungs ->
    [one] rung
   *[other] rungs
}
count-shards = { COUNT($shards) } { $shards ->
    [one] shard
   *[other] shards
}
count-students = { COUNT($students) } { $students ->
    [one] student
   *[other] students
}
count-submissions = { COUNT($submissions) } { $submissions ->
    [one] submission
   *[other] submissions
}
count-times = { COUNT($times) } { $times ->
    [one] time
   *[other] times
}
count-warnings = { COUNT($warnings) } { $warnings ->
    [one] warning
   *[other] warnings
}
did-you-mean = did you mean `{ $near }`?
format-too-new = has format { $format }, and this grader reads format { $supported }; upgrade grader
heading-output = output
in-key = in { $key }, { $fault }
install-with = install it with `{ $command }`
interrupted = interrupted
method-compare = compare { $comparison }
note-partial = partial: not all cases were judged
output-differs = line { $line }, column { $column }: expected { $wanted }, got { $got }
sandbox-named = sandbox { $sandbox }
size = { SIZE($bytes) }
status-name =
    { $status ->
        [graded] graded
        [missing] missing
        [unreadable] unreadable
        [ambiguous] ambiguous
        [refused] refused
       *[error] error
    }
step-read = read { $path }
step-write = write { $path }
step-write-in = write in { $path }
zip-unreadable = is not a readable ZIP file ({ $error })

## Verdicts

work-disk-full = there is no space left in { $path } (see TMPDIR), which may be why it failed
case-without-answer = it has no answer
heading-answer = the problem's answer
in-pass = pass { $number }: { $fault }
heading-pass-input = the input of that pass
not-flushed = both sides were waiting; flush the output after each line, with fflush(stdout), cout << endl, print(..., flush=True) or System.out.flush()
heading-dialogue-end = the end of the dialogue (< judge, > submission)
heading-dialogue = dialogue (< judge, > submission)
not-built = it was not built
checker-not-built = the checker was not built
checker-crashed = it crashed
pass-after-rejection = it rejected and yet asked for another pass
too-many-passes = it asked for pass { $pass }, and the problem allows { $passes }
checker-failed = the { $kind } failed: { $why }
checker-rejected = the { $kind } rejected it, and gave no reason
share-of-case = { $percent }% of the case
scored = scored { $points }
with-checker-words = { $fault }: { $said }
checker-build-failed = the problem's { $name } could not be built: { $why }
step-threads = start the worker threads
skipped-after-failure = an earlier case failed
output-file-missing = it wrote no { $name }; this problem takes the answer from that file
memory-limit-stopped = stopped at { MEMORY($memory) } of memory; the limit is { $memory_limit }
memory-limit = used { MEMORY($memory) } of memory; the limit is { $memory_limit }
memory-refused = { $why }; the limit is { $memory_limit }
file-limit = wrote more to a file than the output limit of { SIZE($output) }
output-limit-with-stderr = printed more than the limit of { SIZE($output) }, in which this problem counts stderr too
output-limit = printed more than the limit of { SIZE($output) }
wall-time-limit = the wall clock ran out after { TIME($wall) }, with { TIME($cpu) } of CPU time used: it was sleeping or waiting
time-limit-stopped = the CPU clock ran out: stopped at { TIME($cpu) }; the limit is { LIMIT($time_limit) }
time-limit = the CPU clock ran out: it needed { TIME($cpu) }; the limit is { LIMIT($time_limit) }
machine-too-busy = the machine is too busy to judge: the program got { TIME($cpu) } of CPU time in { TIME($wall) }
process-limit = started too many processes or threads; it may be { count-processes }
globals-too-large = its global variables need { SIZE($bytes) } of memory
stack-filled-memory = its stack filled the memory
out-of-memory = ran out of memory ({ $line })
exit-code = exited with code { $code }
segmentation-fault = crashed with { $name } (segmentation fault: it used memory that is not its own)
out-of-stack = crashed with { $name } (stack overflow: its recursion is too deep, or a local array too large)
dll-missing = could not start for lack of a DLL ({ $name }); put its compiler's bin folder on the PATH, or give the source file
bus-error = crashed with { $name } (bus error: it used memory that is not its own)
aborted = crashed with { $name } (aborted: a failed assertion, an uncaught exception or a corrupt heap)
arithmetic-error = crashed with { $name } (arithmetic error: usually an integer division or remainder by zero)
illegal-instruction = crashed with { $name } (illegal instruction: often a function that ends without returning its value)
closed-pipe = crashed with { $name } (it wrote to a closed pipe)
killed = crashed with { $name } (killed, by itself or by the system)
ended-by-system = was ended by { $name }
no-output = no output; expected { $wanted }
end-of-output = the end of the output
end-of-line = the end of the line
too-many-points = it gave { $points } points, and the case is worth { $most }
score-not-written = it accepted and wrote no { $score }
score-not-wanted = it gave a score, and this case takes none
share-over-one = it gave { $share } of a case, which is more than all
multiplier-not-wanted = this case needs { $score }, and it wrote { $multiplier }
over-out-of = { $fault }; a problem.toml can set `out_of`
score-not-a-number = its score `{ $text }` is not a number from 0 to 1e15
quitpi-not-a-number = it called quitpi with something that is not a number, which grader does not support; use quitp
kattis-exit-code = it exited with code { $code }, as a Kattis program does; set the protocol to kattis
checker-exit-code = it exited with code { $code }
not-a-kattis-exit-code = it exited with code { $code }, where 42 accepts and 43 rejects
two-scores = it wrote both { $score } and { $multiplier }
score-with-rejection = it rejected and yet gave a score
cms-correct = the output is correct
cms-partly-correct = the output is partly correct
cms-wrong = the output is not correct
checker-said = { $said }

## Hints

no-break-space = a no-break space
full-width-space = a full-width space
zero-width-space = a zero-width space
curly-quote = a curly quote
pasted-character = { $file }:{ $line } has { $name } (U+{ $number }), as text pasted from a web page does; type it again
remove-include = remove the include
read-stdin = remove it, and read stdin
use-standard = use { $standard }
visual-studio-only = { $place }: { $word } exists only in Visual Studio; { $fix }, unless the problem has profile = "classroom"
void-main-rejected = { $place }: only Visual Studio accepts void main; write int main
cpp-named-c = { $place }: this is C++ built as C; name it .cpp, or give --language cpp
header-outside = { $place }: only headers in or below the source's folder are judged with it; for more, name the folder
python-2 = this is Python 2, which is not set up here, so it was judged as Python 3; write print(…), input() and range(…)
compiler-warned = the compiler warned at { $place }: { $warning }
memory-was-stack = most of that memory was stack, so { $hint }
recursion-limit = if the recursion does end, raise sys.setrecursionlimit
module-missing = install it, or if it is a file of your own, judge the whole folder
exception = { $what }
exception-explained = { $what }; { $fault }
shared-library = only the system's own libraries can be loaded here; link it statically, or judge it with --cmd
stack-overflow = probably a stack overflow: look for recursion that never ends
input-file-ignored = the input is in the file { $name }, which the source never names; stdin is empty
stdin-path-relative = { $place } opens { $name }, which works only on BOJ; write /dev/stdin
answer-goes-to = the answer goes to { $place }
input-comes-from = the input comes from { $place }
opens-own-file = { $place } opens { $name }, which the judge does not use; { $wanted }
give-file-flag = remove that line, or to try it as it is, give { $flag }
interactor-did-not-close = both programs were waiting; { $place } leaves the interactor's pipe open, so a program that reads to the end never sees it; close descriptor 1 itself, as os.close(1) does
differs-in-whitespace = the output differs from the answer only in whitespace
differs-in-case = the output differs from the answer only in letter case
answer-is-cp949 = the output is right, but the answer file is saved as CP949; save it as UTF-8
answer-is-utf16 = the output is right, but the answer file seems to be UTF-16 with no byte order mark; save it as UTF-8
output-not-utf8 = the output is the answer in another encoding; print UTF-8
differs-in-composition = the output differs from the answer only in how its characters are composed (NFC and NFD)
differs-in-separator = the output differs from the answer only in whitespace: a separator is missing or extra
prompt-printed = the answer is there, after extra text ({ $shown }); print no prompts or labels

## Sources and builds

no-main-class = no class has a `public static void main(String[] args)`
runtime-broken = even a known good { $language } program cannot run here, so check its settings and `ulimit -a`: { $said }
cache-of-another-user = it belongs to another user
toolchain-broken = the { $name } toolchain fails even on a known good program ({ $message }); check its settings, or { $advice }
build-disk-full = there is no space left on the disk that holds { $path }
library-missing = the problem allows { $library }, which is not installed here
could-not-build = could not build: { $reason }
tool-missing = { $language } needs `{ $tool }`, which is not installed; { $advice }
install-it = install it
compiler-stopped = the compiler was stopped: it { $fault }
too-busy-to-compile = the machine is too busy to compile
compiler-time-limit = took over { LIMIT($time) }
compiler-memory-limit = used over { SIZE($most) } of memory
compiler-output-limit = wrote over { SIZE($most) }
compiler-process-limit = started over { count-processes }
compile-error = it does not compile
compiler-crashed = the compiler crashed with { $crash }
language-without-run = it needs `run`, or `like` with another language's id
language-named = the language `{ $id }`
like-unknown = `like` names `{ $id }`, which is not a language
like-circle = `like` goes round in a circle
placeholder-not-alone = { $placeholder } must be a word of its own
bad-placeholder = { $placeholder } is not a placeholder; those are { $known }
command-unreadable = { $error } in this command
write-dot-slash = for the file in this folder, write ./{ $name }
install-or-give-path = install it, or give its path
not-on-path = no program named `{ $name }` is on the PATH; { $advice }
several-programs = any of { $files } could be the program; name the right one main.{ $extension }
no-such-file = no such file; check the path
program-not-a-file = is not a regular file; name the program itself
built-for-windows = is a Windows program; give its source file, or build it on this system
not-a-program = is neither a program, a script that starts with #!, nor source in a known language; see --language
unknown-language-or-not-executable = is not executable, and its name is not that of a known language; use --language or --cmd, or run `chmod +x { $shown }`
not-executable = is not executable; run `chmod +x { $shown }`
interpreter-missing = its #! line names { $name }, which is not installed
no-source-in-language = has no { $language } source file
starts-at = it was started at { $file }, which imports the rest
built-without = it was built without { $files }, which it does not need and does not compile with
several-main-methods = each of { $classes } has a main method; name the right class Main
not-in-a-language = { $file } is in no language of this problem
no-such-language = `{ $name }` is not a language; those are { $known }
language-not-set-up = is in a language that is not set up (.{ $extension }); one can be added in languages.toml
program-too-large = is too large; such a program may have { SIZE($most) }
no-known-source = has no source file of a known language; `grader doctor` lists the languages
several-languages = has sources in { $languages }; name one file, or choose with --language
both = { $first } and { $second }
header-found = { $shown } includes { $name }, and { $header } was used for it
main-made-int = in { $shown }, main returns no value; it was judged as int main that returns 0, which is how to write it
testlib-missing = needs { $file }, which is neither in the package nor in a folder above it, and which grader does not ship; get it from github.com/MikeMirzayanov/testlib, and give its path with --testlib or GRADER_TESTLIB
tool-folder-too-large = holds over { SIZE($most) }; keep only the program in its folder
language-not-allowed = is in { $language }, and this problem allows only { $allowed }
source-limit = has { SIZE($bytes) } of source, and this problem allows { SIZE($most) }
included-file-wins = the problem's own { $name } takes the place of { $shown }
submission-too-deep = is over { $most } folders deep; name the folder of one solution
submission-too-many-files = holds over { count-files }; name the folder of one solution
unusable-name = { $name } has a name that cannot be used
submission-too-large = is too large; a submission may have { SIZE($most) } of source in { count-files }
same-name-twice = { $shown } and { $other } have the same name; remove one
source-recoded = { $shown } is saved as { $name }; a UTF-8 copy was judged

## Problems

no-room-to-unpack = cannot be unpacked (see TMPDIR): { $reason }
too-many-case-files = holds over { count-files }; name the case folder itself
too-many-links = leads through over { count-links } to folders; remove some
too-many-cases = has over { count-cases }; split the problem
too-many-groups = has over { count-groups }; split the problem
case-file-too-large = is over { SIZE($most) }, the most that a case's file may be
cases-too-deep = is more than { $most } folders deep; name the case folder itself
case-not-a-file = is a pipe or a device; a case must be a regular file
answers-without-input = { $folder }: no .in file goes with { $answers }
link-loop = is a link to a folder that contains it; remove the link
link-broken = is a broken link; mend or remove it
same-file-twice = stands for the same file as { $twin }; remove or rename one of them
ans-preferred = { $shown }: an .ans file is used in place of { $answers }
feature-manager = a communication task's manager
feature-output-only = `output_only`
grader-not-used = { $grader } is not used: only graders in C and C++ are
feature-grader-language = a task whose only grader is in neither C nor C++
score-type-ignored = CMS ignores `score_type` unless `score_type_parameters` and `n_input` are there too, and so does grader
feature-subtasks = subtasks that are not given as [points, count]
feature-score-type = the score type `{ $other }`
subtasks-miscounted = has subtasks of { $planned } cases, and input/ has { $found }; generate the task again
cases-not-imported = CMS would not import { $cases }, so they are left out
subtask-without-points = `{ $line }` gives no points
not-companion-json = is not a problem from Competitive Companion or CPH: { $error }
no-tests = holds no tests
feature-stream-type = input or output of the type `{ $kind }`
interactor-not-saved = it is interactive, and the file holds no interactor
cph-checker = it names a CPH custom checker, whose protocol grader does not support
several-saved-problems = holds several problems; name one of { $files }
unsupported = uses { $feature }, which grader does not support
cannot-be-read = cannot be read: { $reason }
group-matches-nothing = in the group `{ $name }`, '{ $pattern }' matches no case
group-bad-points = the group `{ $name }` needs points from 0 to 1000000
group-named-twice = two groups are named `{ $name }`
group-bad-requirement = the group `{ $name }` requires { $needed }, which is no group or goes round in a circle
cases-in-no-group = in no group, and so worth no points: { $cases }
no-data-folder = is a Kattis package with no data/ folder; build its test data first
validator-tests-skipped = data/{ $name } is skipped: it tests the validators, and no submission
folder-loop = leads to a folder that contains it, or is over { $most } folders deep
data-left-out = is left out: cases go in sample/ or secret/
group-empty = is a group with no cases, and gives no points
input-missing = has no .in file beside it; the package's data is incomplete
answer-missing = has no .ans file beside it; the package's data is incomplete
not-a-regular-file = is not a regular file
program-on-domjudge = its `{ $key }` is { $name }, a program that is stored on a DOMjudge server
feature-version = the format version `{ $version }`
name-ignored = is left out: the format allows only letters, digits and _.- in a name, and no - at its start
unknown-key-ignored = the unknown key `{ $key }` is ignored
feature-problem-type = the problem type `{ $kind }`
feature-static-validator = a static validator
feature-objective-min = `objective: min`
output-validators-unused = output_validators/ is not used, since `validation` is not `custom`
several-interactors = holds several programs, and an interactive problem takes one
output-validator-missing = it needs a custom output validator, and the package holds none
validator-skipped = { $path } is skipped: grader runs neither Checktestdata nor VIVA
too-many-included-files = holds over { $most } files, which is more than grader can give a program
mixed-versions = mixes the groups of 2025-09 with the legacy key `{ $key }`; remove one kind
feature-custom-grader = a custom grader (`grading: custom`)
bad-on-reject = `{ $other }` is not break or continue
unknown-grader-flag = the unknown grader flag `{ $other }` is ignored
range-too-small = allows data/{ $group } at most { $most } points, and its cases give { $given }
bad-require-pass = in `require_pass` of { $group }, `{ $needed }` is not an earlier group with cases
group-unbounded = a group needs a number, unless `secret` is unbounded too
bad-aggregation = `{ $other }` is not pass-fail, sum or min
groups-beside-cases = secret/ holds both groups and other cases; give each of its folders a test_group.yaml
bad-verdict = `{ $other }` is not AC, WA, TLE or RTE
rule-matches-nothing = `{ $glob }` in submissions.yaml matches no solution
solution-unlabelled = { $name } is skipped: nothing says what it must get
scope-matches-nothing = in submissions.yaml, `{ $scope }` is no key and matches no case, so it demands nothing
bad-score = `{ $word }` is not a score
solution-left-out = { $path } is left out: solutions go in { $known }
cases-not-generated = has no in/ folder; Library Checker's generate.py makes it, and grader does not
comparison-beside-program = `mode`, `tolerance`, `ignore` and `format_credit` mean nothing beside a program; remove them
checking-without-program = `protocol`, `time` and `out_of` are for a `program` or an `interactor`; name one
bad-format = has no valid format; write format = { $supported }
reads-in-problem = [languages.{ $id }] sets `reads`, which only your own languages.toml may
not-a-problem = is a file, not a problem; name the folder of cases first, then what to judge, or use `grader try` for one input
see-list = `grader list` shows the bundled ones
no-such-problem = no such folder, and no bundled problem of that id; { $advice }
folder-left-out = { $path } is left out: it has cases, but no { $file }
two-answers = has two answers, { $answer } and { $other }; remove one
answer-shared = shares the answer { $answer } with another input; remove one of them
naming-left-out = { $shown }: { $naming } is left out, since there are other cases
answers-differ = differs from { $other }, which answers the same input; name one of their folders, or remove one
several-namings = { $shown } has cases in several namings, and all are used: { $namings }
manifest-misnamed = { $path } is not read; rename it to { $file }
manifest-above = the limits in { $path } do not apply; name that folder, with --case to pick cases
cases-not-a-folder = `cases` leads to { $shown }, which is not a folder; it is relative to this file, and written with /
manifest-is-txt = rename this file to { $file }
pattern-too-long = a pattern may have { $most } bytes, and this has { $length }
bad-pattern = { $error }
xml-too-deep = nests over { $most } elements deep
bad-xml = is not valid XML: { $error }
not-polygon = has no <judging> with a <testset>, so it is not Polygon's
feature-run-count = several runs of a solution (`run-count`)
feature-checker-type = a checker of the type `{ $kind }`
checker-source-missing = { $file } names no checker's source
solution-tag-skipped = { $name } is skipped: its tag is `{ $tag }`
feature-grader = a .{ $other } grader
tests-miscounted = has a test-count of { $stated }, and lists { $listed }
test-is-manual = it is a manual test
generator-writes-several = grader does not support generators that write several tests, as `{ $line }` does
generator-source-missing = the package has no source for `{ $line }`
test-missing = is missing, and { $why }; download the full package
feature-points-policy = the points policy `{ $other }`
recipe-bad-name = `{ $name }` needs a name like secret/big, inside the case folder
recipe-bad-count = `{ $name }` needs a count from 1 to { $most }
recipe-bad-size = `{ $name }` needs a size from 1 to { $most }
recipe-without-seed = `{ $name }` would make the same input every time; put {"{"}seed{"}"} in its command
recipes-clash = two recipes make `{ $case }`; rename one
too-many-recipes = the recipes make over { count-cases }; lower their counts
folder-not-empty = { $path } already exists and is not an empty folder; name a new one
checker-missing = { $problem } takes more than one answer but has no checker, so a right output may get WA
file-too-large = is larger than { SIZE($most) }
not-text = is not text; save it as UTF-8
bad-toml = { $error }
with-line =
    { $fault }
    {"    "}{ $shown }
above-the-tables = above the first [table]
under-table = under [{ $table }]
key-for-whole-problem = `{ $key }` cannot be set for one group or recipe; for the whole problem, it goes { $home }
key-misplaced = the key `{ $key }` belongs { $home }
unknown-key-elsewhere = unknown key `{ $key }`; did you mean `{ $near }`, { $home }?
unknown-key = unknown key `{ $key }`; did you mean `{ $near }`? The keys here are { $known }
use-straight-quotes = use straight quotes (") in place of curly ones
use-ordinary-spaces = use ordinary spaces
use-slashes = write paths with / in place of \
quote-units = a number with a unit goes in quotes
yaml-not-a-map = should hold lines like `key: value`
bad-yaml = is not valid YAML: { $error }
bad-number = `{ $text }` is not a number from 0 to 1e15

## Classes

named-for-no-problem = the name of { $files } does not say which problem it is for; say so with --choose
entry-fault = { $path } { $fault }
unreadable-beside-sources = { $why }; to judge { $files } without it, use --choose
no-source-among = no source file, only { $files }
files-not-used = not used: { $files }
several-executables = any of { $files } could be the solution
several-solutions = any of { $files } could be the solution; pick one with --choose
another-version = { $files } may be a newer version of a file that the program uses; to judge without it, use --choose
problem-by-number = { $file } was taken for this problem by the number or letter in its name
not-saved-as-source = is a text file, and not a source file
holds-students = { $label } holds files that are named for students; if they are each student's own, move them out of it
files-unjudged = { $students } lost points and handed in files that were not judged; if one of those should count, give --choose
problems-inferred = { $students } lost points with a file whose name does not clearly say its problem; if it is for another, give --choose ID:PROBLEM=FILE
modules-missing = { $students } lost points by importing a module that is not installed; if your course allows it, install it and give --rejudge
failed-earlier = { $students } have a crash or a compile error from an earlier release, which could mistake the machine's fault for theirs; --rejudge judges again
answers-guessed = the answers of { $cases } are not UTF-8, and are taken for Korean (CP949) where they can be; if that is wrong, give --encoding
problem-deduced = { $file } is named for several problems, and the others have their own files
files-left-out = left out { $files }
files-passed-over = left out { $files }
shard-of = shard { $shard } of { $layout }
judged-on = judged on { $host } ({ $cpu })
grade-again-alike = { $fault }; for like treatment, grade again on like machines into a new folder
builds-failed-on = builds failed on { $hosts }, so mend the toolchain there; on Slurm, load its module first, or give --sbatch=--exclude=NODE
labelled-warning = warning: { $fault }
compiler-of = { $language } compiler
cpu = CPU
sandbox-level = sandbox level
value-on-host = { $value } on { $host }
judged-unlike = these results come from more than one { $what }: { $values }
encodings-guessed = { $students } lost points with a source that is not UTF-8; their pages say how it was read, and if that is wrong, give --encoding
compilers-stopped = the compiler reached a limit on the work of { $students }, which counts as a compile error; each run tries it again
starts-inferred = { $students } lost points with a program that was started at the file that imports the others; if another file is the solution, give --choose
failed-by-all = nobody passes { $cases }; see in report.html whether the answer is right
unknown-language = `{ $name }` is not a language; `grader doctor` lists them
column-without-canvas = --column names an assignment in Canvas's gradebook; give that export as --roster, or drop --column
choice-fits-nothing = --choose { $id }={ $file } picks no one source file of that student; --dry-run without it shows them, and a file that is not named for its problem needs ID:PROBLEM=FILE
out-is-submissions = --out must be another folder than the submissions'
class-without-sandbox = no sandbox works here (`grader doctor` says why), so students' programs could read the answers and change your files; to run them all the same, give --sandbox none
no-longer-builds = it was built for its other cases, but does not build now ({ $why }); mend the toolchain, or give --rejudge
changed-while-judging = { $path } was changed during the run; run the same command again
merge-needs-out = give --out DIR for the merged results
verdicts-disputed = two runs gave { $students } different verdicts; those from the folder whose name comes first are used
out-of-another-problem = { $path } holds the grades of another problem; give another --out
out-is-newer = { $path } was graded again after these shards were made, and its grades are newer; to go back to the shards', give another --out
grade-needs-every-case = a grade needs every case; drop --fail-fast
shard-among-submissions = the other shards would take this one's folder for a student; give an --out outside the submissions
score-unbounded = { $problem } has an unbounded score, and a grade needs a best one; give it a `range` or a `max_score`
rejudge-interrupted = interrupted; the results so far are kept, and the same command without --rejudge carries on
class-interrupted = interrupted; the results so far are kept, and the same command carries on
no-such-student = { $flag }: no student has the id { $id }
array-goes-on = the job array goes on; to stop it, run `scancel --name={ $name }`
not-a-slurm-task = only `grader class --executor slurm` runs this
step-enter = enter { $path }
node-differs = this node's share and the manifest were made { $difference }
submission-changed = the submission of { $id }, or how it is judged, is not as it was when the array was submitted
shard-judged = shard { $shard }: { count-cases } judged on { $host }
task-memory-too-small = the task has { SIZE($allowed) } of memory, and one worker needs { SIZE($each) }; give --sbatch=--mem={ $mebibytes }M
not-a-folder-or-zip = is neither a folder nor a ZIP file
entry-unreadable = cannot be read
entry-too-deep = is { $most } folders deep
archive-not-zip = only ZIP archives can be opened
entry-damaged = is damaged ({ $error })
entry-too-large = is over { SIZE($most) }
archive-unpacks-too-much = is in an archive that unpacks to too much
archive-too-nested = is nested more than { $most } archives deep
archive-too-many-files = has over { count-files }
entry-leaves-folder = has .. in its path
entry-not-unpacked = cannot be unpacked ({ $error })
download-too-large = holds over { count-files } or { SIZE($most) } of source; split the class
metadata-unreadable = { $file } cannot be read
metadata-damaged = { $file }, at { $entry }: { $error }
entry-not-in-metadata = { $entry } is not in { $file }
layout-by-pattern = entries named by --pattern
lms-download =
    a { $lms } { $lms ->
        [Gradescope] export
       *[other] download
    }
pattern-matches-nothing = no entry matches --pattern; one is named { $entry }
layout-plain = a file or folder per student
download-empty = holds no submission
layout-inside = { $description }, inside { $wrappers }
also-named = also handed in under the name { $name }
assigned = { $label } was given by --assign
not-on-roster = { $label } matches nobody on the roster
may-be-of = { $label } may be the work of { $id }
fits-several-students = { $label } could be any of { $ids }
say-whose = say whose it is with { $flag }
may-be-this-student = the submission of { $label } may be this student's
teammate-handed-in = { $id } of the same group handed in work under their own name; --assign can give it to both
perhaps-in-a-group = may be in one of the groups { $groups }; a column named group in the roster gives each member their group's grade
several-users-fit = the LMS users { $users } all fit this student
assignment-fits-nothing = --assign: no submission is called { $sender }; --dry-run without it shows what to write
group-work = the work of group { $group }
perhaps-a-group = handed in under the name { $name }; if that is a group, add a column named group to the roster
number-of-another = the number { $id } is on the worksheet, but not with the name { $name }; for teams, the worksheet needs its Group column
matched-by-number = { $label } was matched by the LMS's number alone
matched-by-name = { $label } was matched by name
matched-by-file-name = { $label } was matched by the id in a file's name
number-of-lms = { $id } is on the roster, but here it is { $lms }'s own number, which may be the same by chance, and nobody is named { $name }; use { $lms }'s own sheet as the roster
matched-by-part = { $label } was matched by the { $id } in it
pattern-lacks-id = it needs {"{"}id{"}"} or {"{"}name{"}"}, like '{"{"}id{"}"}_{"{"}name{"}"}_{"{"}file{"}"}'
pattern-bad-placeholder = the placeholders are {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"} and {"{"}attempt{"}"}, once each
entry-misnamed = { $entry } is not named like the others
late = late
last-attempt = the last of { $attempts } attempts ({ $last })
log-in-use = another grader is using this folder; wait for it to end
log-unwritable = cannot be written: { $reason }; once that is mended, the same command carries on
not-a-log = is not a result log
class-line-damaged = this line is damaged, and may have listed the class; run the same `grader class` command again, which keeps the results
log-damaged = has a line of over { SIZE($most) }, so it is damaged
bad-shard = write it like 2/8, counting from 1, with at most { $most } shards
several-columns = the assignment could be any of { $columns }; give --column with the number too, as the header has it
roster-empty = lists no student
row-left-out = row { $line } of the roster is no student, and is left out: { $text }
student-without-id = row { $line }: { $name } has no id; give one, or delete the row
id-rounded = row { $line }: a spreadsheet has rounded the id to { $id }; format that column as text
id-twice = rows { $earlier } and { $line } have the same id, { $id }
late-in-moodle = late ({ $status })
moodle-status = Moodle's status is "{ $status }"
worksheet-takes-no-points = this assignment is not graded in points (it has a scale, or no maximum grade), so Moodle would skip them; set its grade type to Point and download the worksheet again
roster-too-large = is over { SIZE($most) }, far more than a class list
roster-not-text = is not text; in a spreadsheet, save it as CSV
roster-encoding-unknown = is neither UTF-8 nor CP949; save it as CSV UTF-8, or name its encoding, like --encoding windows-1252
roster-without-ids = has no header for the students' ids; name that column id or 학번
out-not-made = --out: cannot make { $shown }: { $reason }
would-be-written-over = { $path } would be written over; move it, or give another --out
report-would-overwrite = --report: { $path } would be lost; name another file
step-feedback = make the feedback pages
heading-problem = problem
heading-files = files
students-from = { count-students }, from { $layout }
label-not-graded = not graded:
how-to-settle = to settle what is ambiguous, check these flags and add them:
grades-replaced = it replaces { count-grades } that the sheet already had:
label-not-judged = could not judge:
shard-finished = shard { $shard } is finished; `grader report` merges the shards' folders
heading-total = total
heading-judged = judged
not-listed = not listed
blank = blank
grades-moved = { count-grades } moved
judged-now = ; { count-cases } judged now
no-students = no students
label-partial = partial:
grades-not-final = { $label } --case left some cases out, so these are not final grades
files-written = in { $folder }: { $files }, { $pages }/
out-of = , out of { $points }
upload-written = { $lms }-upload.csv has the totals under "{ $column }"{ $scaled }
heading-id = id
heading-name = name
heading-notes = notes

## Shards and Slurm

array-picked-up = picked up the running job array { $array }
array-cancelled = the job array { $array } is of other files or settings, and is cancelled
task-stuck = Slurm would hold the task for shard { $index } for ever ({ $reason }), so it was cancelled
array-waiting = waiting in the queue: { $reason }
array-progress = { $finished } of { count-shards } finished, { $running } running; { count-cases } judged
array-submitted = submitted { count-shards } as job { $job }, named { $array }
shard-lost = lost shard { $shards }; submitted again as job { $job }
shard-never-started = no task of it ever started: it was cancelled each time, or the nodes cannot see { $out }
task-output-ends = { $path } ends: { $last }
task-killed = (nothing; the task was killed)
shard-given-up =
    gave up on shard { $shards } after submitting it { count-times }, and wrote no grades; the same command carries on
    { $reason }
step-write-manifest = write the manifest in { $path }
step-make-folder = make a folder in { $path }
log-without-class = { $folder } holds no class yet; run its `grader class` again
shards-differ = { $odd } and { $usual } were made { $difference }; judge every shard with the same command and files
folder-of-shard = { $folder } (shard { $shard })
shards-of-two-splits = { $folder } is shard { $shard }, and others are out of { $count }; give the shards of one split
shard-missing = shard { $one } is missing; give its folder too, or judge it with --shard { $one }
shards-missing = shards { $missing } are missing; give their folders too, or judge them with --shard
shard-unfinished = shard { $shard } in { $folder } is unfinished; the same `grader class` command carries it on
differ-in-problems = for different problems: { $one } and { $other }
differ-in-case = from different versions of { $problem }: the case { $case } differs
differ-in-limits = with different limits for { $problem }: { $one }, and { $other }
differ-in-rules = from different versions of { $problem }: its checking or its scoring differs
differ-in-submissions = from different submissions: those of { $id } differ
differ-in-settings = with different checkers, language settings, file names or --sandbox none
differ-in-rosters = from different rosters or downloads
sbatch-option-reserved = `{ $word }` cannot be passed on: grader names, places and follows the job itself
sbatch-options-missing = give sbatch's options, like '--partition=short --time=30'
no-job-id = sbatch gave no job id; check the options in --sbatch
backslash-in-path = Slurm cannot write to a path with a backslash; give another --out
slurm-missing = `{ $program }` is not on the PATH; run this on a login node of the cluster, or drop --executor slurm
step-run = run { $program }
job-refused =
    sbatch refused the job:
    { $said }
slurm-failed =
    { $program } failed:
    { $said }

## Test data

either = { $first } or { $second }
within-the-limit = : it needs at most { TIME($cpu) } of its { LIMIT($time) } on this machine
not-caught = : no case catches it; `grader stress` may find one
in-scope = {" "}in { $scope }
other-verdict = { $verdict }, but is labelled { $wanted }{ $uncaught }
verdict-not-permitted = { $verdict }, but may only get { $wanted }{ $place }
verdict-missing = { $verdict }, but must get { $wanted }{ $place }{ $uncaught }
checker-never-says = { $verdict }, but the checker never says "{ $words }"{ $place }
score-partial = partial
score-between = from { $least } to { $most }
other-score = scores { $earned }{ $place }, but is labelled { $wanted }{ $uncaught }
loses-no-points = { $solution } fails only on cases that earn no points, such as { $case }, so it scores { $score }; add a scored case that catches it
generator-failed = `{ $recipe }` failed: { $why }
validator-exit-zero = the validator exited with code 0, where only 42 says yes
validator-raised = { $fault } (an exception, so the validator itself may be at fault)
validator-failed = the validator failed: { $why }
no-solver = there is no solver
reference-failed = the reference { $solver } failed: { $why }
tool-not-built = { $name } was not built
recipe-gone = no recipe makes { $cases } any more; remove them with `grader regen --prune --force`, or delete their lines in generated.lock to keep them
name-taken = a written case has this name, and is never overwritten; rename the recipe, or delete the case to have it generated
not-deterministic = `{ $recipe }` is not deterministic: two runs differ
not-deterministic-without-seed = `{ $recipe }` is not deterministic: two runs differ. Take all randomness from {"{"}seed{"}"}
solver-output-rejected = the checker does not accept the solver's own output: { $why }
output-starts-with-bom = the output starts with a byte order mark, which is dropped from answers; remove it, or set `raw = true` in problem.toml
could-not-write = could not write { $path }: { $reason }
package-not-writable = { $problem } is in the { $format } format, and grader never writes to those; `grader verify` checks it
problem-not-writable = { $problem } is built into grader or in a ZIP, and cannot be rewritten; name a problem's folder, or only check it with --check and no --prune
list-or-give-solvers = list some under `solvers` in problem.toml, or give --reference or --cmd
solvers-printed-nothing = the solvers printed nothing on any case; check that they really ran
solver-is-an-answer = { $path } is both a solver and a case's answer; rename the solver
give-a-reference = give a right solution with --reference
reference-solved-nothing = the reference solved no input within the limits
case-without-problem = --case picks among a problem's cases, and no problem is named
no-generator = there is nothing to make inputs from; name a folder with examples, or give --spec or --generator
save-folder-not-made = --save: cannot make the folder { $path }: { $reason }
with-recipe =
    { $fault }
    {"  "}that was with `{ $recipe }`
seed-ignored = `{ $recipe }` prints another input each time, so --seed cannot find this one again; keep it with --save, and make the generator use its seed
step-save-case = save the case
inputs-all-alike = the first { $inputs } inputs were all the same; the generator must use its seed
inputs-too-hard = { count-inputs } took too much time or memory to answer, and went untested
input-invalid = the validator refuses the input: { $why }
reference-rejected = the checker rejects the reference too, so it needs another kind of answer than an output: { $why }
inputs-valid = { count-cases }, every input valid
inputs-current = { count-generated-inputs } current, and the same when made twice
answers-current = { count-answers } current
solvers-agree = { count-answers } current, and { $solvers } solvers agree
no-validator = there is neither an input.spec nor a validator, so the inputs were not checked
only-samples = every case is a sample, so a program that prints their answers passes; add secret cases
duplicate-inputs = duplicate inputs: { $twins }
empty-output = an empty output
odd-output = an output that is nonsense
checker-fails-on = the checker must reject { $output }, but on { $case } { $why }
checker-accepts = the checker accepts { $output } on { $case }
no-limit-suggested = time limit { LIMIT($limit) }; none is suggested, because { $solution } does not finish { $case } even under { LIMIT($generous) }
limit-between = time limit { LIMIT($limit) }; suggested { LIMIT($between) }, with little margin: { $solution } needs { TIME($least) }, and { $slow }, which must time out, needs only { TIME($most) }
no-limit-agrees = time limit { LIMIT($limit) }; no limit agrees with every label: { $solution } needs { TIME($least) }, and { $slow }, which must time out, needs only { TIME($most) }
less-allowance = , less { LIMIT($extra) } and divided by { $factor } for its language
time-limit-suggested = time limit { LIMIT($limit) }; suggested { LIMIT($suggested) }: { $solution } takes { TIME($cpu) } on { $case }; times { $margin }{ $allowance } is { TIME($needs) }, rounded up to a half second
step-unpack-bundled = unpack the bundled problem
solution-skipped = { $name } is skipped: { $fault }
no-solution-runs = no solution of { $problem } can be run here; { $why }
list-or-file-solvers = list some under `solvers` in problem.toml, or put one in submissions/accepted
nothing-to-verify = { $problem } has neither a validator nor a labelled solution, so there is nothing to verify
solutions-not-run = the labelled solutions were not run, since cases are missing; run `grader regen`
nothing-judged = there is no reference solution to make the missing answers, so nothing can be judged
no-wrong-solution = there is no wrong solution, so nothing shows that the cases catch one

## Ladders

heading-ladder = ladder
as-given = as given
with-marked-rungs = with ╞═══╡
with-new-rungs = with the new rungs
no-such-builtin = no built-in generator or validator is named `{ $name }`; those are rigging and reduce
no-such-ladder = found no ladder of that shape and size with that answer
not-a-whole-number = { $flag } takes a whole number, not `{ $value }`
bad-generator-size = { $flag } takes 1 to 100, not `{ $value }`
bad-shape = `{ $value }` is not a shape; did you mean `{ $near }`? All are { $shapes }
bad-generator-option = `{ $flag }` is not an option; those are --shape, --seed, --size and --answer
no-line-feed = the line does not end with a line feed
blank-line = blank lines are not allowed
carriage-return = the line ends with a carriage return
space-at-end = the line ends with a space
space-at-start = the line starts with a space
not-one-space = numbers must be separated by one space
wrong-number-count = the line must have { $numbers } numbers, not { $found }
leading-zero = a number must have no leading zero or plus sign
about-rigging-cycles = fast: a search bounded by the cycles
about-rigging-backtrack = one depth-first search that keeps the best count
about-rigging-deepening = tries exactly 0, 1, 2, then 3 added rungs
about-reduce-inversions = fast: keeps one rung per inversion
about-reduce-subsets = tries the subsets of the rungs, smallest first
no-such-solver = no built-in solver is named `{ $name }`; did you mean `{ $near }`? `grader list` shows all
input-ends-early = the input ends where { $name } should be
number-out-of-range = { $name } must be a whole number from { $least } to { $most }, not { $found }
rung-twice = this rung is given twice
rungs-touch = this rung touches the one between lines { $left } and { $right } in the same row
input-goes-on = { $token } follows the last of the M rungs
on-line = line { $line }: { $fault }
reduce-rung-line = a rung's line (a)
reduce-rung-height = a rung's height (b)
keep-no-rungs = answer 0: the walkers end as they would with no rungs
keep-rungs = answer { $rungs }: keep the { count-rungs } marked
too-many-rungs = M must be at most (N-1)*H = { $slots }, not { $count }
rigging-rung-row = a rung's row (a)
rigging-rung-line = a rung's line (b)
add-no-rungs = answer 0: every walker already ends on its own line
add-rungs = answer { $rungs }: add the { count-rungs } marked
needs-too-many-rungs = answer -1: it takes at least { $bound } rungs, and 3 are allowed
no-rungs-fit = answer -1: no 3 rungs or fewer that fit in the free slots will do

## The system

built-for-linux = was built for Linux; give its source file
built-for-macos = was built for macOS; give its source file
no-such-encoding = `{ $name }` is not an encoding to choose; try cp949, shift_jis, gbk or windows-1252. UTF-16 is known by its byte order mark
zip-too-large = unpacks to over { $most } GiB or { $max_entries } files; unpack it yourself, and name the folder
zip-leaves-folder = has { $name }, which would leave its folder
zip-not-unpacked = could not unpack { $name }: { $reason }
zip-link-leaves = has the link { $name }, which leads out of it
helper-lost = the process that watches the program was killed or stopped answering
could-not-run = could not run the program: { $reason }
needs-other-cpu = it needs x86-64 or 64-bit Arm
step-drop-capabilities = drop capabilities
step-filter = install a system call filter
step-private-mounts = make mounts private
step-new-root = mount a new root
step-mount = mount { $path }
step-mount-devices = mount devices
step-mount-proc = mount /proc
step-change-root = change the root
stayed-writable = it stayed writable
step-namespaces = create namespaces
step-map-ids = map user ids
step-drop-user = become an unprivileged user
step-ruleset = make a Landlock ruleset
no-landlock = this kernel has no Landlock
needs-macos = it needs macOS
trial-failed = it did not pass its trial ({ $said })
cms-interactor-on-windows = an interactor with the cms protocol needs Linux or macOS
name-not-for-windows = Windows cannot have a file named { $name }; rename it, or use Linux or macOS
names-alike = two files are named { $name } but for letter case, and this disk cannot tell them apart; rename one, or use Linux
perhaps-in-use = { $reason } If another program, such as Excel, has it open, close that and try again
needs-linux = it needs Linux
unkillable-process = the program left a process that cannot be killed
step-renew-folder = renew the work folder
too-many-open-files = too many files are open
step-start = start { $path }
exit-lost = the program's exit was lost
step-work-folder = make a work folder in { $path } (see TMPDIR)
machine-limit = this shell's hard limit `ulimit { $flag }` is { $most }, which may be the cause; raise it, or use another shell or machine
fix-seatbelt = fix: start grader from Terminal, since macOS allows no sandbox inside another
fix-landlock = fix: use Linux 5.13 or later, with landlock in the kernel's `lsm=` list
fix-apparmor = fix: give grader an AppArmor profile with `userns,`, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`
fix-allow-namespaces = fix: run `sudo sysctl kernel.unprivileged_userns_clone=1`
fix-more-namespaces = fix: run `sudo sysctl user.max_user_namespaces=10000`
fix-container = fix: if this is a container, it must allow user namespaces and a new /proc; or run grader outside it

## Results

with-warnings = , with { count-warnings }
verify-interrupted = { $id }: interrupted, so these are only the results so far
problem-sound = { $id } is sound{ $warnings }
problem-faulty = { $id } has faults{ $warnings }
caught-once = { $result } on one case only: { $case }
caught-on = { $result } on { $amount }
extent = { count-lines } ({ count-bytes })
searched = { count-inputs } in { TIME($elapsed) }
no-failure-found = no failure on { $searched } ({ COUNT($rate) } a second), from seed { $first_seed }
saved-as = saved as { $path }, with its answer
not-shrinkable = this is the smallest failing input that was found: with no description or validator that fits it, it cannot be shrunk
no-smaller-input = no smaller input was found
shrunk = shrunk from { $before } to { $after }
shrunk-partly = shrunk from { $before } to { $after } before it was stopped; see --shrink-for
found-after = found after { $searched }, by { $recipe }
found-in-case = found after { $searched }, in the problem's own case { $case }
repeat-with = repeat with: { $command }
cut-short = … cut short, from { $extent }; -v or --save gives all
heading-input = input
heading-expected = expected output
no-such-format = the formats are { $known }; for a file, write json=PATH
report-path-empty = the path after = is empty
several-reports-on-stdout = only one --report can go to stdout; give the others a path, like csv=out.csv
report-is-a-folder = is a folder; name a file
report-folder-missing = is in a folder that does not exist; create the folder first
report-named-twice = is named for two reports; give each its own file
report-is-an-input = is a file that this run reads, and would be lost; name another
report-folder-unwritable = is in a folder that you cannot write to; name another
in-report-flag = --report: { $path } { $fault }
step-report = make the report
with-submission = {" "}with { $name }
second-run = this is a second run, made with no other case running
expected = expected
actual = actual
heading-checker-said = the checker said
label-hint = hint:
more-lines-hidden = … { count-more-lines }; see them with -v
empty = (empty)
more-lines = … { count-more-lines }
stderr-part = part of { SIZE($total) }
stderr-ending = the end of { SIZE($total) }
stderr-cut = … { SIZE($bytes) } left out; the first and the last { SIZE($kept) } are kept
no-line = (no line)
old = old
new = new
line-feed-missing = {" "}(no line feed)
empty-line = (empty line)
nothing-printed = (nothing was printed)
heading-sandbox = Sandbox
open-on-windows = in force: Windows limits a program's time, memory and processes, but it can read the answers, change your files and use the network
nothing-contained = in force: nothing is contained
in-force = in force
available = available
heading-languages = Languages
cache-in-use = build cache  { $path } ({ SIZE($used) } of { SIZE($limit) })
heading-own-files = Files
none-yet = {" "}(none yet)
languages-file = languages    { $path }{ $absent }
installed-untried = installed; it has no `hello` program to try
not-installed = not installed
events-would-overwrite = --events: { $path } exists and is no file of events; name another
events-unwritable = --events: cannot write { $path }: { $reason }
fate =
    { $fate ->
        [current] current
        [missing] missing
        [written] written
        [generated] generated
        [stale] stale
        [replaced] replaced
        [invalid] invalid
        [disputed] disputed
        [not_written] not written
        [not_generated] not generated
        [not_judged] not judged
        [not_run] not run
       *[failed] failed
    }
more-of-fate = … more are { $fate }; -v shows all
input-edited = it was edited after it was generated; --force keeps a copy as .in.edited~
input-changed = its recipe makes another input
solvers-disagree = { $first } (expected) and { $other } (actual) disagree
force-in-place-of-check = ; use --force in place of --check to bring them up to date
drop-check = ; drop --check to write what is missing
add-force = ; add --force to bring them up to date
and-more-lines = {" "}and { count-more-lines }
bytes-cut = { count-bytes }
problem-passed = { $problem }: { $passed } of { $all } cases passed
tell-your-instructor = This could not be judged; tell your instructor.
peak-usage = at most { TIME($cpu) } and { MEMORY($memory) }
feedback-missing = No submission was found.
feedback-unreadable = Your submission held no source file that could be read. Ask your instructor.
feedback-refused = Your submission was not judged: { $why }. Ask your instructor.
feedback-ambiguous = It is not clear which file is your solution. Your instructor will decide.
feedback-not-judged = Your submission could not be judged yet. That is not your fault.
feedback-partial = Only some cases were judged, so this is no grade.
markdown-title = Results
markdown-interrupted = Interrupted: these results are partial.
markdown-results = | Problem | Submission | Verdict | Passed | Score |
markdown-sandbox = Sandbox: { $name }.
markdown-left-out = The cases of { count-submissions } are left out for size.
markdown-cases = | Case | Verdict | Time | Memory | Message |
markdown-more-cases = … and { count-more-cases }.
maximum-kept = Points Possible is { $stated } in the sheet, and stays so; the totals are out of { $most }
grade-locked = the grade of { $id } is locked in Moodle, which will skip it
grade-kept = { $id } keeps the { $old } that the sheet has
column-left-out = the column "{ $column }" is left out of the upload, because a spreadsheet could take one of its cells for a formula
rules-line = { $language }limits { $time }, { $memory } · { $method } · sandbox { $sandbox }
no-case-run = { $why }; no case was run
cases-passed = { $passed }/{ $all } passed
with-score = {" "}· score { $score }
with-peak = {" "}· max { TIME($cpu) }, { MEMORY($memory) }
partly-solved = partly solved
heading-case = case
rerun-alone = rerun alone
labelled-note = note: { $note }
more-failures = { count-more-failures }
more-failures-hidden = { $more }: see all with -v, or one with --case NAME
heading-group = group
heading-points = points
submissions-passed = { $passed } of { $all } submissions passed
interrupted-total = interrupted: partial results; { $line }
some-unjudged = { $line }; { $unjudged } could not be judged

## Values

method-program = { $kind } { $name }
checker-after-interactor = only the testlib protocol has a checker after the interactor; give one of them
passes-need-kattis = several passes need a checker or an interactor with the kattis protocol
bad-protocol = `{ $text }` is not a protocol; use testlib, kattis or cms
bad-validator-flag = `{ $word }` is not a flag of the default output validator
bad-comparison = `{ $text }` is not a comparison; use lines, tokens, exact, boj, kattis, cms, numbers, unordered or regex
bad-tolerance = `{ $text }` is not a tolerance; write it like 1e-6 or 0.01
memory-with-runtime = { SIZE($memory) } + { SIZE($runtime) } for the runtime
text = { $text }
at = { $place }: { $fault }
some =
    { $shown }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
system-error = { $reason }
bad-file-name = `{ $text }` is not a plain file name, like output.txt
bad-input-path = `{ $text }` is not a path inside the program's folder, like input.txt or res/input.txt
line-unreadable = `{ $line }`: { $error }
recipe-bad-placeholder = `{ $word }` has an unknown placeholder; those are {"{"}seed{"}"} and {"{"}size{"}"}
with-first-error = { $fault }: { $error }
not-finished = interrupted before every case was judged
the-problem = the problem
points-over-maximum = the checker's points for { $name } come to { $earned }, and it is worth { $most }
bad-time = `{ $text }` is not a time; write it like 2s, 0.5s or 500ms
time-out-of-range = `{ $text }` is out of range; a time is from 1ms to 24h
bad-size = `{ $text }` is not a size; write it like 256MiB, 64KiB or 1GiB
size-out-of-range = `{ $text }` is out of range; a size is from 1B to 1024GiB, and a bare number means MiB
bad-factor = `{ $text }` is not a factor from 0.01 to 1000, like 1.5
verdict-name =
    { $verdict ->
        [AC] accepted
        [WA] wrong answer
        [TLE] time limit exceeded
        [MLE] memory limit exceeded
        [OLE] output limit exceeded
        [RE] runtime error
        [CE] compile error
        [JE] judge error
       *[SKIP] skipped
    }

## Commands

bad-choice = write it like 20240001=main2.cpp
bad-assignment = write it like kim=20240001
shard-with-slurm = --executor slurm makes its own shards; give their number with --shards, and drop --shard
slurm-flags-without-slurm = --shards, --sbatch and --retries are for --executor slurm; to judge one share here, give --shard K/N
dry-run-reports-nothing = --dry-run judges nothing, so --report writes nothing
step-events = write the events
label-warning = warning:
label-error = error:
step-stdout = write to stdout
step-page = make the page
svg-would-overwrite = --svg: { $path } exists and is no .svg file; name another
how-to-run = Judge a solution with `grader run ID FILE`.
problem-made =
    Made { $quoted }, a small working problem. Change it into yours, with the solutions in submissions/, then:
    {"  "}grader regen { $quoted } --force   to make the cases again
    {"  "}grader verify { $quoted }          to check it all
events-and-report-on-stdout = --events and --report cannot both go to stdout; give one of them a path
events-named-twice = --events: { $path } is also to hold results; name another file
building = building { $name }
running-on = { $name } on { $case }
inputs-tried = { count-inputs } tried in { $seconds } s
shrinking = { $verdict } on { $extent }; shrinking
failures-so-far = { $failures } failed
report-path-misplaced = to write a report to a file, use --report FORMAT={ $path }
stdin-too-large = stdin is over { SIZE($most) }, far more than any ladder
in-input = { $name }, { $fault }
stress-usage = name a problem and one submission, or a submission with --reference, --generator or --spec
cases-not-made = could not make the cases of { $problem }: { $fault }
step-keep-cases = keep the cases in { $path }
reference-failed-on = the reference { $solver } failed on { $case }: { $why }
nothing-to-draw-by = { $problem } is not a ladder problem: it has no built-in validator or solver to draw it by
no-such-case = `{ $name }` is neither a case nor a file
several-cases = `{ $name }` could be { $cases }; name one
several-problems = this takes one problem; name one of { $ids }
stack-capped = the stack is capped at { SIZE($stack) } here (see `ulimit -Hs`), so deep recursion may crash within the memory limit
no-cases = no cases here; a case is NAME.in with NAME.out or NAME.ans, and `grader add` makes one
no-test-data = no cases here; the { $format } problem { $id } has no test data
no-case-matches = --case '{ $glob }' matches no case; the cases are { $cases }
no-builtin-checkers = there are no built-in ones; name a program
a-checker = a checker
needs-tool = needs `{ $tool }`, which is not installed
command-with-files = --cmd runs in your own folder, where cases would overwrite each other's files; with named input and output files, name the source file or executable
no-reference = { $problem } has no reference solver; { $advice }
a-solver = a solver
a-validator = a validator
a-generator = a generator
no-testlib-there = --testlib or GRADER_TESTLIB: there is no testlib.h at { $path }
comparison-means-nothing = its own program rules on a run, so --compare, --tolerance and --ignore mean nothing
checker-overridden = outputs are compared as the flags say, and the { $own } is not used
protocol-without-program = --protocol is for a --checker or an --interactor; name one
checker-unused = { $path } is not used; if it is this problem's checker, give it with --checker
answers-cannot-be-made = { $problem } lacks answers, and has no reference solution to make them
needs-a-checker = { $problem } cannot be judged: { $fault }; supply one with --checker or --interactor
recipes-not-run = the recipes for { $cases } have not been run; run `grader regen`
no-answer = no answer for { $inputs }; add a .out or .ans file of the same name, let `grader regen` write it, or see the output with `grader run --allow-unanswered`
answers-all-empty = every answer of { $problem } is empty, so a program that prints nothing passes
name-a-solution = name a solution after the problem, or give a command with --cmd
command-in-sandbox = --cmd runs with your own rights and cannot have the sandbox `{ $level }`; name the source file or executable instead
no-sandbox-works = no sandbox works here (`grader doctor` says why), so a submission can read and change your files
sandbox-off = the sandbox is off, so a submission can read and change your files
nothing-to-sanitize = --sanitize needs C or C++ source to build
build-failed = could not build { $names }
too-few-descriptors = only { $allowed } files may be open here, and this needs { $needed }; see `ulimit -Hn`
sandbox-unavailable = the sandbox `{ $level }` is not available: { $error }; `grader doctor` says how to get it
no-home = neither XDG_CACHE_HOME nor HOME is set
cache-unusable = { $path } cannot be used: { $reason }
builds-not-kept = builds will not be kept, because { $why }
step-build-folder = make a folder to build in
time-limit-inferred = { $problem } states no time limit; it is { LIMIT($limit) } here, since { $solution } takes { TIME($cpu) }, times { $factor } and rounded up
time-limit-unknown = { $problem } states no time limit, and has no accepted solution that passes here to work one out from; give --time-limit
watching = watching for changes; Ctrl-C stops

# Forgiving comparisons
bad-ignore = `{ $text }` cannot be ignored; use case, spaces, punctuation or prompts
bad-share = `{ $text }` is not a share; give a number from 0 to 1, like 0.8
regex-forgives-itself = a pattern says for itself which spaces, punctuation and numbers pass; with the mode regex, only case and prompts can be ignored, and there is no tolerance
format-credit-alone = `format_credit` is for an output that is forgiven, and nothing is; add `ignore`, or the mode numbers or unordered
format-credit = { $percent }% of the case, because only the format differs: { $difference }
line-missing = the output has no line { $wanted }
line-extra = line { $line } of the output, { $got }, is not in the answer, or not so often
pattern-unmatched = from line { $line }, the output does not match the pattern { $pattern }
answer-pattern-too-long = a pattern may have at most { SIZE($most) }
bad-answer-pattern = is not a regular expression: { $error }; to mean a character such as ( or * itself, write a backslash before it
only-format = on { $problem }, { $count } students fail only in a way that can be forgiven: { $students }. If that should not cost points, add `{ $setting }` under [check], or give { $flag }

# Cases with arguments, files and exit codes
arguments-unclosed = a quote is not closed; write the arguments as you would type them after the program's name
bad-exit-code = must hold one number from 0 to 255, the exit code that the program should end with
case-folder-too-large = may hold at most { COUNT($files) } files, of { SIZE($most) } together
output-unchecked = what the program prints is not checked on { $cases }, for lack of an answer; to check it, add a .out file or run `grader regen`
exit-code-differs = it ended with exit code { $got }, and should end with { $wanted }
expected-file-missing = it did not leave the file { $name }
solver-leaves-no-file = the case expects the file { $name }, and the solver does not leave it; mend the solver, or remove the file
heading-arguments = arguments
heading-given-file = file { $name }
heading-written-file = { $name } after the run
given-arguments = arguments: { $line }
given-files = files: { $files }

# Drivers and functions
driver-language = there are drivers only for { $known }
hand-in-not-source = `hand_in` is { $hand_in }, which is not the name of a source file in { $language }
driver-name-twice = two files would be called { $name }; `files` lists your own files, and `hand_in` names the student's
driver-without-source = `files` has no source file in { $language } to start the program
hand-in-expected = is in { $language }, and this problem asks for { $allowed }
source-needed = this problem needs the source code, and cannot judge a ready program or a command
several-hand-ins = each of { $files } could be the file to judge; name one
tests-left-out = { $files } was taken for test code, and left out
class-renamed = the class { $class } was judged as { $wanted }, which is the name that the problem asks for
driver-unbuilt = the problem's driver does not compile, which is no fault of the submission
driver-unbuilt-with-solver = the problem's driver does not compile with the problem's own { $solver } either, so this is no fault of the submission
driver-crashed = the problem's driver crashed, which is no fault of the submission: { $why }
driver-crashed-with-solver = the problem's driver crashes with the problem's own { $solver } too, so this is no fault of the submission
driver-cannot-call = the problem's driver cannot call your code as it is written; check the names, the parameters and the result types against the assignment
function-missing = your code must define `{ $name }`, and it does not
function-misnamed = your code must define `{ $name }`, and it does not; you have `{ $near }`, so check the spelling
function-unfit = your `{ $name }` cannot be called as the problem calls it; check its parameters, and that it is neither static in C nor private
function-miscounted = the problem calls `{ $name }` with { $given } { $given ->
        [one] argument
       *[other] arguments
    }, and yours takes { $taken }
function-types-unfit = `{ $name }` cannot be called as it is written; it must be public, and its parameters and result must be numbers, booleans, strings or lists of those
nothing-returned = the function returned nothing; give the result back with `return`, because what it prints is not judged
function-did-not-return = the program ended before `{ $name }` returned
function-beside-other-ways = a function problem cannot also have a driver, an interactor, or named input and output files
bad-function-name = `{ $text }` is not a function's name; give only the name, like solution
bad-type = `{ $text }` is not a type; use int, long, double, bool or string, with [] after it for a list
not-json = `{ $shown }` is not one JSON value (see column { $column }); write only the value, with "double quotes" around a string, and true, false and null in lower case
lists-too-deep = lists may be nested at most { $most } deep
in-line = line { $line }: { $fault }
argument-count = has { $found } { $found ->
        [one] value
       *[other] values
    }, and the function takes { $wanted }; write each argument on a line of its own
argument-of-other-type = argument { $number } is of the type { $found }, and `params` says { $stated }
result-of-other-type = is of the type { $found }, and `returns` says { $stated }
heading-result = result
heading-debug-output = debug output, which is not judged

# Rules about code and memory
rule-empty = a rule is empty; give a word or a piece of code, like "qsort"
code-forbidden = { $place }: this problem does not allow `{ $rule }`
code-required = this problem requires `{ $rule }`, and your code does not have it
not-standard = accepted, but not standard C or C++: { $words }
memory-leaked = it leaked memory: { COUNT($bytes) } bytes in { COUNT($blocks) } { $blocks ->
        [one] block
       *[other] blocks
    } were never freed
memory-check-unbuilt = it could not be built for the memory check: { $why }
memory-error = it has a memory error: { $kind }
memory-checked-in-part = { $problem } gives points for the right use of memory, which is fully checked only on Linux; a leak or a memory error may pass here
memory-needs-linux = { $problem } has a group with `sanitize`, whose points can be given only on Linux; on Windows, grade it in WSL

# Notebooks
notebook-damaged = is not a notebook that can be read: { $error }
notebook-not-python = is a notebook in { $language }, and only those in Python can be judged
notebook-judged = the code cells of { $shown } were judged as one program, without lines that start with % or !

# Faults in a description of the input
in-description = line { $line }, column { $column }, in `{ $shown }`: { $fault }
description-empty = describes nothing; write a line such as `n: 1..100`
description-missing = a recipe has `run = "spec"`, and there is no { $file } beside problem.toml
description-line-too-long = a line may have at most { $most } parts
description-too-large = a description may have at most { COUNT($fields) } fields, in blocks nested { $depth } deep
use-double-quotes = write straight double quotes, like "END"
mark-expected = `{ $mark }` is missing here
mark-unclosed = this is never closed; add `{ $mark }`
value-expected = a number or a field's name is missing here, as in `n: 1..100`
name-expected = a name is missing here, as in `repeat n as i:`
quote-expected = a word in double quotes is missing here
colon-expected = a colon is missing after `{ $name }`, as in `{ $name }: 1..100`; a fixed word needs double quotes
comma-expected = a comma is missing before this field
end-expected = this was not expected; write a range as `1..100`, and put a comma between fields
range-expected = write a range with two dots, like `1..100`, and words in double quotes, like `"a" | "b"`
length-expected = write a length like {"{"}5{"}"}, or a range of lengths like {"{"}1..n{"}"}
block-expected = indented lines must follow, each on a line of its own
times-expected = write a product with a star, like `2 * n`
comma-in-number = write a number without commas, like 1000 or 1e3
single-equals = write `==` to compare
text-beside-number = text and numbers cannot be mixed here; the length of a string is `len(s)`
list-as-bound = this is a list here, and a bound must be one number; use max(…), sum(…) or an item like a[1]
lists-unpaired = this compares the items of different lists; number them, as in `b[n as i]: a[i]..100`
table-as-list = a list is one line; for a table, write `repeat r:` and under it `a[c]: 0..9`
list-before-its-length = a list cannot depend on a field that comes after it
bounds-circle = a field's bounds depend on the field itself
range-empty = no value lies in this range; the lower bound comes first
number-too-large = a number may have at most { COUNT($digits) } digits, and an exponent may not be negative
bad-alphabet = list 1 to { COUNT($most) } characters between the brackets, with ranges in order, like [a-z0-9]
unknown-field = there is no field `{ $name }` before this
unknown-field-near = there is no field `{ $name }` before this; did you mean `{ $near }`?
unknown-function = there is no function `{ $name }`; did you mean `{ $near }`?
unknown-keyword = `{ $name }` has no meaning here; did you mean `{ $near }`?
arguments-unfit = write it like `{ $name }({ $example })`, with names and no arithmetic for lists; the fields of a repeat are lists only after that block
field-named-twice = there is already a field `{ $name }`; choose another name
indentation-unexpected = this line's indentation matches no block; only the lines under `repeat`, `either` and `or` are indented
or-without-either = `or:` must follow an `either:` block with the same indentation
after-the-end = the repeat before this runs to the end of the input; give it a count, or a last line with `until "0"`
inner-repeat-without-end = only the last block may repeat to the end of the input; give this one a count, or a last line with `until "0"`
unsatisfiable = no input of up to { COUNT($most) } values was found that meets the description: { $obstacle }
unmet-with-rules = { $part } together with { $rules }
rule-in-line = `{ $text }` in line { $line }
part-unmet = `{ $text }` in its line { $line } could not be met

# Faults in an input
input-not-utf8 = this is not UTF-8 text
end-of-input = the end of the input
described-input-goes-on = the input should have ended, and has { $found }
line-goes-on = the line should have ended, and has { $found }
field-unfit = { $name } should be `{ $wanted }`, and there is { $found }
word-unfit = there should be { $wanted }, and there is { $found }
value-out-of-bounds = { $name } is { $value }, which is { $is_low ->
        [true] below
       *[false] above
    } { $bound } (`{ $range }`)
length-out-of-bounds = { $name } has { $length } characters, which is { $is_low ->
        [true] below
       *[false] above
    } { $bound } (`{ $range }`)
bound-unknown = `{ $range }` cannot be worked out, or is no count
too-few-items = there are { $count } of { $name }, and there must be { $least } (`{ $length }`)
too-many-items = there are more than { $most } of { $name } (`{ $length }`)
last-line-missing = the line "{ $last }" is missing at the end
no-alternative-fits = no alternative of the `either` starts with { $found }
rule-broken = `where { $rule }` does not hold{ $has_values ->
        [true] : { $values }
       *[false] {""}
    }
field-is = { $name } is { $value }
value-repeated = { $value } is there twice

# Guessing a description
nothing-to-guess-from = there is no input of up to { SIZE($most) } to guess from; save the examples as 1.in, 2.in and so on
no-guess = no description could be guessed from the examples; write an input.spec
guess-heading = This is a guess from the examples. Check it against the statement:
check-bounds = - The bounds stay close to the examples. Put in the real ones, to find overflows and timeouts, and see whether the smallest values are allowed.
check-rules = - Every example keeps these rules, perhaps by chance: { $rules }. Remove those that the statement does not promise.
check-promises = - Add a `where` line for anything else that the statement promises.
heading-guess = the input's description, as it was guessed
guess-may-be-wrong = If the statement allows more or less than this, correct it, save it as input.spec, and give --spec input.spec.
found-by-description = found after { $searched }, from the description; check that the statement allows this input
rests-on-guess = this input comes from a guess at the problem's format; check that the statement allows it
only-small-inputs = Only small inputs were tried. To find a timeout, put the real bounds into the description below.
only-doubtful-failure = ? It fails only on an input that the problem may not allow. Check the statement.
doubt-unlike-examples = The input is unlike the examples: { $why }.
doubt-assertion = The program stopped at an assertion, which may check a promise of the statement.
doubt-odd-answer = The reference gave a kind of answer that no example has.
reference-fails-case = the reference { $reference } fails the case { $case }, so it cannot say what is right: { $why }
case-outside-description = the case { $case } does not fit the description, so it and inputs like it are not tried: { $why }
every-input-refused = no input could be tried: { $fault }
inputs-refused = the reference or the validator did not take { count-inputs }, which went untested
outputs-unchecked = There is no reference, so no output was checked. Give a right solution with --reference.
saved-without-answer = saved as { $path }, with no answer

## Policies

bad-date = cannot read { $text } as a date; write it like 2026-03-10 23:59
date-ambiguous = { $text } could have the day or the month first; write it like 2026-03-10 23:59
bad-policy-points = cannot read { $text } as points; write a number like 27 or 27.5
bad-amount = cannot read { $text }; write a share of the score like "10%", or points like 5
bad-grace = cannot read { $text } as a length of time; write it like "15m", "2h" or "1d"
bad-yes-or-no = cannot read { $text }; write yes or no
in-row = row { $line }: { $fault }
policy-problem-unknown = no problem is called { $name }; the problems are { $known }
score-of-which-problem = say which problem the score is for, like score.NAME; the problems are { $known }
policy-student-unknown = no student has the id { $id }; correct it, or list the student in --roster
policy-student-unclear = { $id } could mean any of { $ids }; write the id as the gradebook has it
score-over-weight = { $id } is given { $score } for { $problem }, which is worth only { $max }
adjusted-twice = { $id } is given two different values for { $what }; keep one, in the policy or in the sheet
adjust-without-id = it has no student's id
adjust-column-unknown = the column "{ $column }" is neither a problem nor one of due, submitted, late, score and reason; rename it or remove it
adjust-column-ignored = the column "{ $column }" is not used
due-needed = the policy has a late penalty but no due date; add a line like due = 2026-03-10T23:59:00+09:00 at its top
due-without-penalty = the policy has a due date but no penalty, so late work loses nothing; add per_day or flat under [late]
penalty-is-points = a penalty of { $points } is that many points; for a share of the score, write it like "10%"
late-by-mark = only Canvas's late mark is known for { $students }, so Canvas's own deadline says who was late, and not the policy's due
one-time-for-downloads = the work of { $students } came in more than one download, but the roster has one time for it all; check that the late penalty is right
missing-with-time = the roster has a time of handing in for { $students }, who count as missing; check that no download is left out
scores-of-other-weights = its scores were given for other weights; check them, and give --adjust again
policy-of-other-problem = the policy in this output folder was given for another problem; give --forget all, or use a new folder
missing-over-total = missing is { $missing }, but the assignment is worth only { $max }
adjust-column-twice = two columns are for the same thing as "{ $column }"; keep one
adjust-other-name = row { $line } has the name { $name }, but { $id } is { $known }; check the id
marked-late-but-on-time = it is said to be late, but its time is not
times-unknown = the policy has a late penalty, but nothing says when the work was handed in; add a column named submitted to the roster, or give Moodle's grading worksheet as --roster
time-unknown = the time of handing in is needed
late-by-how-much = it is marked late, and the policy needs its time
hour-needed = it was handed in on { $date }, and the policy needs the time of day
offset-needed = it was handed in at { $time }, so the due date needs its offset from UTC, like +09:00
times-needed = the late penalty needs the time at which { $students } handed in; give it as submitted, in the roster, the policy or the --adjust sheet, or say late = false
extension-overlooked = Moodle shows an extension for { $students }, who lost points for late work; give them their own due in the policy
change-due = due { $due }
change-waived = no late penalty
change-late =
    { $days } { $days ->
        [one] day
       *[other] days
    } late ({ $submitted }): -{ $points }
change-marked-late = marked late: -{ $points }
change-score = set to { $new } in place of { $old }
change-blank = set to { $new }
change-missing = nothing handed in: { $new }
feedback-lacks-time = Your score is not final until your instructor has checked when you handed in.

## Remembered decisions, and several downloads

file-remembered = using --{ $flag } { $path } from an earlier run; --forget { $flag } takes it back
remembered-file-changed = { $path } has changed, but it is used as it was; give --{ $flag } again to use the changes, or --forget { $flag }
flags-remembered = using { $flags } from an earlier run; --forget ID takes one back
remembered-choice-unused = the earlier --choose { $id }={ $file } now fits no file, and is not used; --forget { $id } takes it back
choice-may-be-stale = the files of { $students } have changed since an earlier --choose, which still holds; check it
nothing-to-forget = --forget { $what }: nothing of that name is remembered
forget-needs-downloads = taking back a --choose or an --assign needs the submissions; give --forget to `grader class`
decisions-not-kept = these decisions are for this report only; leave out --out to keep them in { $folder }
work-gone = the work of { $students } was graded before, but is not in these submissions, so it no longer counts; to keep it, give every download in one command
layout-of = { $name } ({ $layout })
layout-several = { $layouts }
from-download = from { $used }, not { $other }
other-download-unreadable = from { $used }, as { $other } has no source that can be read
alias-of-two = the alias { $alias } of { $one } also fits { $other }; remove it
workbook-unreadable = is not an .xlsx workbook that can be read ({ $error }); save it again as .xlsx or as CSV
workbook-too-large = has over { COUNT($cells) } cells or unpacks to over { SIZE($most) }, far more than a class list
sheets-unread = only the first sheet with students' ids is read, and not { $sheets }
log-needs-room = a large class needs room in the temporary folder: { $reason }
not-written-over = { $path } is a file of your own, so grader's was not written

## Feedback

no-visible-case = { $problem } has no case that students can see in their feedback; put an example in a folder named sample
prompt-printed-somewhere = the answer is there, after extra text; print no prompts or labels
opens-some-file = it opens a file that the judge does not use
crashed-with = it stopped with this kind of error: { $kind }
not-searchable = it needs a reference solver, and a generator or an input.spec
no-counterexamples = the search for counterexamples to { $problem } stopped: { $fault }
counterexamples-on-slurm = --counterexamples does not run on Slurm; grade there first, and then run the command again with --counterexamples and without --executor
seeking-counterexamples = counterexamples: { $done } of { $all } submissions
comment-judged = { $verdict }, { $passed } of { $cases } cases passed
feedback-archive-written =
    { $file } has each student's feedback, for { $lms ->
        [moodle] "Upload multiple feedback files in a zip" in Moodle
       *[canvas] "Re-Upload Submissions" in Canvas
    }
feedback-unaddressed = it has none for { $students }, because no entry in that LMS is surely theirs alone; their pages are in feedback/

## Similarity

submissions-compared = { COUNT($compared) } submissions compared
heading-alike = alike
heading-pair = pair
heading-rare = rare in both
files-identical = the files are identical
groups-found =
    { $groups ->
        [0] no two are { $percent }% alike
        [one] one group is linked by pairs that are at least { $percent }% alike:
       *[other] { $groups } groups are linked by pairs that are at least { $percent }% alike:
    }
similar-in-class =
    { $page } shows { $groups ->
        [0] the sources that are most alike; none are very alike
        [one] a group of similar sources: { $first }
       *[other] { $groups } groups of similar sources; the largest is { $first }
    }
same-wrong-outputs = Both give the same wrong output, which few others give, on { $cases }.
see-side-by-side = Likeness is no proof. Add --report html=similar.html to read each pair side by side.
likeness-is-no-proof = Likeness is no proof. Read a pair side by side before you judge it.
nothing-to-compare = holds only one submission with source code; give the folder that has a file or folder per student
no-source-to-compare = holds no source code
no-source-from = { $students } handed in no source code
not-compared = not compared for similarity: { $fault }
too-much-to-compare = at most { COUNT($submissions) } submissions, with { SIZE($most) } of source, can be compared at once
too-many-pairs = --top 0 is for at most { COUNT($most) } submissions; give a number of pairs

## Pages, workbooks and tables

page-class-report = Class report
page-needs-script = This page needs JavaScript. The grades are also in gradebook.csv.
page-needs-a-person = Needs a person
page-scores = Scores
page-hardest = Hardest cases
page-failing-alike = Failing the same cases
page-identical = Identical sources
page-mistakes = Common mistakes, each with an input that shows it
page-similar = Similar sources
page-see-pairs = See the pairs side by side
page-search-for = Search id, name, verdict or note
page-search = Search
page-show-more = Show more students
page-close = Close
page-changes = Changes to your score
page-before-changes = Before any change:
page-hidden-cases = Hidden cases
page-counterexample = A small input that your program fails
page-about-counterexample = It is none of the hidden cases. Run your program on it, and follow what it does.
page-input = Input
page-expected = Expected output
page-what-it-did = What your program did
page-samples = Samples
page-ladder = the ladder
page-hint = Hint:
page-weigh-it = This page is evidence for you to weigh. Programs can be alike for honest reasons, above all when they are short. It changes no grade. Do not give it to students.
page-about-marks = Starter code, and what most of the class wrote, count for little or nothing and are not marked. Select a marked part to go to its match.
page-groups = Groups
page-pairs = Pairs, the most alike first
page-rare-in-both = Both have these, and few others do:
page-no-room-for-sources = The page has no room left for these sources.
page-shown = { $shown } of { $all } students
page-fails-on = A small input that it fails:
page-no-room-for-cases = This page has no room for { $cases } more failed cases. They are in results.jsonl.
page-more = { $more } more
page-none-similar = No two submissions are much alike.
page-students = students
page-graded = graded
page-median = median
page-full-marks = full marks
page-mean = mean, of { $most }
page-score-range = { $from }% up to { $to }%
page-none-failed = Nobody failed a case.
page-verdict-on = { $verdict } on { $cases }
page-and-more = { $first } and { $more } more
page-none-failing-alike = No two students fail alike.
page-none-identical = No two submissions are the same.
page-id = Id
page-name = Name
page-score = Score
page-total = Total
page-notes = Notes
sheet-gradebook = Gradebook
sheet-cases = Cases
# In English these are the columns of gradebook.csv, which never change.
gradebook-column = { $column }
heading-verdict = verdict
heading-time = time
heading-memory = memory
counted = { $count } { $what }
verdict-label = { $verdict }
no-such-locale = grader does not speak `{ $name }`; it speaks { $known }

## Getting a problem, and trying a program

several-dividers = { $dividers } lines are `---`, so it is not clear where the answer starts; save the two as files, and name them after the folder
tasks-written = Wrote { $path }. In VS Code, Ctrl+Shift+B (⇧⌘B on a Mac) now judges the open file, and "Tasks: Run Test Task" looks for a counterexample.
tasks-written-beside = { $own } is yours, and was left as it is. Copy the tasks and the inputs from { $path } into it.
which-reference = The file of a right solution, which may be slow
template-without-extension = a template needs the extension of its language, like template.cpp
post-from-page = a request from the web page { $origin } was refused; only the browser extension may send problems
post-not-json = a request was refused, because its Content-Type is not application/json
post-too-large = a request of over { SIZE($most) } was refused
listening = listening on port { $port }, to save problems in { $folder }; click Competitive Companion's green + on a problem's or a contest's page. Ctrl-C stops
cannot-listen = cannot listen on port { $ports }: { $reason }; close the program that uses it, or give --port and add that port in the extension's options
problem-received = { $folder }: { count-examples }, { LIMIT($time) }, { SIZE($memory) }
count-examples = { COUNT($examples) } { $examples ->
    [one] example
   *[other] examples
}
problem-received-again = { $folder } was there already, and keeps all its files; { count-examples } added
received-interactive = { $folder } is interactive, so its examples are not cases and were not saved; try your program with `grader try`
cannot-add-to = { $problem } is bundled, in a ZIP or in another format, and grader adds no cases to those; name a folder of your own
nothing-to-add = there is neither an input nor an answer, so nothing was saved
input-added-twice = the case { $case } has the same input
time-and-memory = time { TIME($cpu) } · memory { MEMORY($memory) }
ran-to-its-end = { $is_silent ->
    [true] ran to its end, and printed nothing
   *[false] ran to its end
} · { $usage }
unanswered-case = { $name } has no answer, so check the output of { $submission } yourself
how-to-end = { $what } Then, on a new line, press { $keys }.
which-solution = Which one should be judged? Type its number, or press Enter for { $first }.
which-solution-unasked = any of { $files } could be the solution; name one, like `grader run { $first }`
paste-input = Paste the example's input.
paste-answer = Paste the example's output.
type-input = Type or paste the input.
case-added = saved { $path } ({ $input }) and its answer ({ $answer })
case-added-unanswered = saved { $path } ({ $input }), with no answer; `grader run --allow-unanswered` shows the output for it
doubtful-input-unsaved = the input is in doubt, so it is not saved; if the statement allows it, save it with `grader add`
counted-from-one = items and characters are counted from 1
add-needs-a-folder = is no folder; name the folder first, as in `grader add . input.txt answer.txt`
lone-case-numbered = { $path } would not count beside numbered cases, so that case was copied to { $copy }
answer-may-have-prose = { $path } has the line "{ $line }"; if that explains the example and is no part of the output, remove it
unanswered-failed = { $submission } fails on { $case }, which has no answer: { $verdict }
tasks-both-taken = { $own } and { $path } both exist, and are never overwritten; remove the second to have it written again

## How strong the cases are

telling-apart = { $survivors } left to tell apart, after { count-inputs }
right-solution-fails = { $solution } is meant to be right, and gets { $verdict } on a valid input; `grader stress` shows it
nothing-to-harden-with = no program could be built to try the cases with
survivors-not-searched = no new input was tried, so nothing could be called missed; the problem needs a right solution, and an input.spec or a generator that makes valid inputs
no-solution-to-mutate = mistakes can be planted only in a right solution in C, C++, Java or Python; name one after the problem, or put one in submissions/accepted
work-not-hardened-against = the work of { $students } is left out; `grader class --dry-run` says why
original-fails = { $solution } gets { $verdict } on { $case }, so it is no right solution to plant mistakes in
slowest-needs-bounds = --slowest needs the real bounds, which examples do not show; write an input.spec, or give --generator
no-valid-input-made = no valid input was made
slowest-input = the slowest of { count-inputs } takes { TIME($cpu) } of the { LIMIT($limit) } allowed, and { MEMORY($memory) }
slowest-made-by = it has { $extent }, and is made by: { $recipe }
slowest-stored = the slowest of the problem's own cases is { $case }, with { TIME($cpu) }
label-missed = missed:
label-not-told-apart = not told apart:
hardening-tried = { $problem }: { $all } { $are_mutants ->
    [true] planted { $all ->
        [one] mistake
       *[other] mistakes
    }
   *[false] { $all ->
        [one] program
       *[other] programs
    }
} on { count-cases }
hardening-caught = caught by the cases
hardening-missed = { $are_mutants ->
    [true] missed, and shown wrong by a new input
   *[false] passed every case by luck
}
hardening-untold = not told apart by { count-inputs } from seed { $seed }, which is usually harmless
how-to-save-cases = Add --save DIR to write a few new cases that catch all that were missed.
hardened-cases-saved = saved { count-cases }, to catch all that were missed: { $paths }
mutation-kind = { $kind ->
    [comparison] a changed comparison
    [operator] a changed operator
    [off_by_one] off by one
    [narrower_type] a narrower type
    [smaller_array] a smaller array or limit
    [min_for_max] min and max mixed up
    [starting_value] a wrong value
    [dropped_statement] a dropped statement
   *[dropped_condition] a dropped special case
}

## Groups, bounds and leftovers

in-group = in the group `{ $group }`, { $fault }
bad-group-condition = `where = "{ $condition }"` cannot be read: { $fault }
stated-score-unread = a number must follow @EXPECTED_SCORE@:, so its score is not checked
bound-unreached = no case reaches { $missed ->
    [lower] the lower bound
    [upper] the upper bound
   *[both] either bound
} of `{ $range }` (line { $line } of the description)
invalid-input-accepted = { $path } is meant to be invalid, but nothing refuses it
invalid-inputs-refused = { COUNT($inputs) } invalid { $inputs ->
    [one] input
   *[other] inputs
} refused
leftover-edited = kept, since it was edited or its answer is not the solver's
nothing-to-prune = nothing to remove
leftovers-removed = removed { count-cases } that no recipe makes
leftovers-found = no recipe makes { count-cases } any more; add --force to remove what is listed

## Export

exported = wrote { $path }, with { count-cases }
export-place-taken = { $path } already exists, and is never overwritten; name a new folder or ZIP
not-exportable = { $problem } cannot be exported, because a Kattis package has no place for: { $features }
feature-named-files = files in place of stdin and stdout
feature-comparison = the comparison `{ $comparison }` (write a checker for it)
feature-case-parts = a case with arguments, files or an exit code, such as { $case }
program-not-exportable = { $name } cannot be exported: a checker or a validator must be source code in C, C++, Java or Python, or a script
package-copied-as-it-is = this is a Kattis package already, so it is copied as it is, and no flag can change its limits, cases or checking
solution-not-exported = { $name } is left out: it does not run here, or the format has no folder for its verdict
export-without-statement = the package has no statement, which Kattis needs; put statement.md or statement.tex in the problem's folder
export-without-validator = the package has no validator, which Kattis needs; write an input.spec
export-without-solution = the package has no accepted solution, which Kattis needs; put one in submissions/accepted
export-without-languages = the judge that takes the package has its own compiler flags and gives no language extra time or memory, so check the limits there
commands-for-students = For students
commands-for-instructors = For instructors
commands-for-setters = For setters
commands-for-everyone = For everyone
heading-example = Example
heading-usage = Usage
more-help = For everything else, run `{ $command } --help`.
export-without-points = the package is pass-fail, so a case that the checker finds partly right just fails; to keep partial credit, put the cases in a [[group]] with scoring = "each"
export-badly-named = Kattis takes only a package whose name has just small letters and digits; rename it before you upload it there
export-among-cases = { $path } is inside the problem's folder of cases, where its files would count as cases; name a place outside it, or a ZIP
condition-without-description = the group { $group } has a `where`, which needs an { $file } beside problem.toml
saved-in-no-group = the new cases count only if they are in a group; rename each so that the `cases` of the right [[group]] matches it, and run `grader verify`
against-one-file = { $path } is a single file; --against takes a folder of programs or a ZIP. To test one program, use `grader stress`
unbuilt-not-hardened-against = left out, since their programs do not build: { $students }
first-look-passed = { $submission } passes the samples. The other cases are still being made.
first-look-failed = { $submission } gets { $verdict } on { $case }. The other cases are still being made.
first-look-unbuilt = { $submission } does not compile. The error follows once the cases are made.
