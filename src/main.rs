fn main() -> std::process::ExitCode {
    batch_grader::main()
}
