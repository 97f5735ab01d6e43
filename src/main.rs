fn main() -> std::process::ExitCode {
    unstem::cli::main(std::env::args_os()).into()
}
