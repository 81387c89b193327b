//! Takes what a browser extension posts to this machine, and nothing from a web page or the network.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crate::model::Message;
use crate::model::units::{KIB, MIB};

const MOST_BYTES: u64 = 16 * MIB;
const MOST_HEAD_BYTES: u64 = 16 * KIB;
const MOST_CONNECTIONS: usize = 32;
const PATIENCE: Duration = Duration::from_secs(10);

/// A request's body, or why it was refused.
pub struct Post {
    pub body: Result<Vec<u8>, Message>,
    /// Takes whether the body was of any use.
    pub reply: SyncSender<bool>,
}

/// An HTTP status, with what the user is told. A browser's idle connection is worth no word.
type Refusal = (&'static str, Option<Message>);
const UNREADABLE: Refusal = ("400 Bad Request", None);

/// Gives the port, which the system chooses if `port` is 0. It listens until the process ends.
pub fn listen(port: u16) -> io::Result<(u16, Receiver<Post>)> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let (port, (sender, posts)) = (first.local_addr()?.port(), mpsc::sync_channel(0));
    // A browser tries `localhost` over IPv6 first, and Windows takes seconds to refuse that.
    for listener in
        [first].into_iter().chain(TcpListener::bind((IpAddr::V6(Ipv6Addr::LOCALHOST), port)))
    {
        let sender = Arc::new(sender.clone());
        std::thread::Builder::new().spawn(move || {
            for stream in listener
                .incoming()
                .flatten()
                .filter(|_| Arc::strong_count(&sender) <= MOST_CONNECTIONS)
            {
                let sender = sender.clone();
                let _ = std::thread::Builder::new().spawn(move || serve(stream, &sender));
            }
        })?;
    }
    Ok((port, posts))
}

fn serve(stream: TcpStream, posts: &SyncSender<Post>) -> io::Result<()> {
    let mut connection = Connection { stream, end: Instant::now() + PATIENCE };
    let (reply, replies) = mpsc::sync_channel(1);
    let is_used = |body| posts.send(Post { body, reply }).is_ok() && replies.recv() == Ok(true);
    let status = match body(&mut connection) {
        Ok(body) => {
            if is_used(Ok(body)) {
                "200 OK"
            } else {
                "400 Bad Request"
            }
        }
        Err((status, why)) => {
            if let Some(why) = why {
                is_used(Err(why));
            }
            status
        }
    };
    write!(
        connection.stream,
        "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
    )?;
    connection.stream.shutdown(Shutdown::Write)?;
    // To close with bytes unread would reset the connection, and lose the reply.
    io::copy(&mut connection, &mut io::sink()).map(drop)
}

/// It can be read only until its `end`, however slowly the bytes come.
struct Connection {
    stream: TcpStream,
    end: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left =
            self.end.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

pub fn body(mut request: impl Read) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut piece) = (Vec::new(), [0; 4096]);
    let (start, length) = loop {
        let count = request.read(&mut piece).ok().filter(|&count| count > 0).ok_or(UNREADABLE)?;
        bytes.extend(&piece[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes).or(Err(UNREADABLE))? {
            httparse::Status::Complete(start) => break (start, length_if_allowed(&head)?),
            httparse::Status::Partial if bytes.len() as u64 > MOST_HEAD_BYTES => {
                return Err(UNREADABLE);
            }
            httparse::Status::Partial => {}
        }
    };
    let mut body = Vec::new();
    (&bytes[start..]).chain(request).take(length).read_to_end(&mut body).or(Err(UNREADABLE))?;
    if body.len() as u64 == length { Ok(body) } else { Err(UNREADABLE) }
}

/// A page's post always has the page's origin. Its host is another if the page has pointed its own
/// name at this machine, and it cannot be of the type JSON unless we allow that when asked.
fn length_if_allowed(head: &httparse::Request) -> Result<u64, Refusal> {
    let all = |name: &'static str| {
        let named = head.headers.iter().filter(move |it| it.name.eq_ignore_ascii_case(name));
        named.map(|it| String::from_utf8_lossy(it.value).trim().to_lowercase())
    };
    let is_an_extension = |origin: &String| {
        ["chrome-extension://", "moz-extension://", "safari-web-extension://"]
            .iter()
            .any(|it| origin.starts_with(it))
    };
    let is_local = |host: &String| {
        let name = host
            .rsplit_once(':')
            .filter(|it| it.1.parse::<u16>().is_ok())
            .map_or(&**host, |it| it.0);
        ["localhost", "127.0.0.1", "[::1]"].contains(&name)
    };
    if let Some(origin) =
        all("origin").find(|it| !is_an_extension(it)).or(all("host").find(|it| !is_local(it)))
    {
        return Err(("403 Forbidden", Some(message!("post-from-page", origin))));
    }
    if head.method != Some("POST") {
        return Err(("405 Method Not Allowed", None));
    }
    if !all("content-type").any(|it| it.starts_with("application/json")) {
        return Err(("415 Unsupported Media Type", Some(message!("post-not-json"))));
    }
    match all("content-length").next().and_then(|it| it.parse().ok()) {
        Some(length @ ..=MOST_BYTES) => Ok(length),
        Some(_) => {
            Err(("413 Content Too Large", Some(message!("post-too-large", most = MOST_BYTES))))
        }
        None => Err(("411 Length Required", None)),
    }
}
