//! The way between the judge and a helper's thread.

use std::cell::RefCell;
use std::io;
use std::os::windows::io::{BorrowedHandle, OwnedHandle};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pipes::Source;

type Letter = (Vec<u8>, Vec<OwnedHandle>);

pub struct Channel {
    outgoing: Sender<Letter>,
    incoming: Receiver<Letter>,
    /// One that has been seen, and not yet received.
    next: RefCell<Option<Letter>>,
    /// The threads that last looked for a letter at this end and at the other.
    readers: [Arc<Mutex<Thread>>; 2],
}

impl Channel {
    pub fn pair() -> (Self, Self) {
        let [one, other] = [(); 2].map(|()| Arc::new(Mutex::new(thread::current())));
        let ((to_one, at_one), (to_other, at_other)) = (mpsc::channel(), mpsc::channel());
        let end =
            |outgoing, incoming, readers| Self { outgoing, incoming, next: None.into(), readers };
        (end(to_other, at_one, [one.clone(), other.clone()]), end(to_one, at_other, [other, one]))
    }

    pub fn send(&self, message: &impl Serialize, lent: &[BorrowedHandle]) -> io::Result<()> {
        let handles = lent.iter().map(BorrowedHandle::try_clone_to_owned);
        let letter = (serde_json::to_vec(message)?, handles.collect::<Result<_, _>>()?);
        self.outgoing.send(letter).or(Err(io::ErrorKind::BrokenPipe))?;
        self.readers[1].lock().unwrap_or_else(PoisonError::into_inner).unpark();
        Ok(())
    }

    /// `None` once the other side has gone.
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<Option<(T, Vec<OwnedHandle>)>> {
        let letter = self.next.take().or_else(|| self.incoming.recv().ok());
        letter.map(|(body, handles)| Ok((serde_json::from_slice(&body)?, handles))).transpose()
    }

    pub fn close(&mut self) {
        self.outgoing = mpsc::channel().0;
    }
}

impl Source for Channel {
    fn is_ready(&self) -> bool {
        *self.readers[0].lock().unwrap_or_else(PoisonError::into_inner) = thread::current();
        match self.next.take().map_or_else(|| self.incoming.try_recv(), Ok) {
            Ok(letter) => self.next.replace(Some(letter)).is_none(),
            Err(error) => error == TryRecvError::Disconnected,
        }
    }
}
