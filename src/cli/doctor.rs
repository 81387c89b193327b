//! `grader doctor`

use std::sync::Arc;

use super::console::Console;
use crate::model::{Error, Status};
use crate::{engine, render};

pub fn doctor(console: &Arc<Console>) -> Result<Status, Error> {
    let session = console.session()?;
    console.print(&render::doctor::sandboxes(&engine::doctor::sandboxes()))?;
    let health = engine::doctor::examine(&session)?;
    console.print(&render::doctor::health(&health)).map(|()| health.status)
}
