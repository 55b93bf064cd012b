//! The soak of carom alone. Run it through `cargo xtask soak`.

fn main() -> std::process::ExitCode {
    carom_soak::main(&[])
}
