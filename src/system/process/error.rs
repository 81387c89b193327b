use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("could not run the program: {0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Helper(String),
    #[error("the process that watches the program was killed or stopped answering")]
    Lost,
}
