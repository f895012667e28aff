//! iai-callgrind's runner, built here so that nothing has to be installed.

fn main() -> anyhow::Result<()> {
    iai_callgrind_runner::runner::run()
}
