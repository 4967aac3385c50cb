//! Who may use the server. Loopback keeps out other machines; the `Host` and `Origin` headers keep
//! out other sites; and a key, which only the printed address holds, keeps out other local users.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

const KEY_HEADER: &str = "yukmok-key";

pub struct Gate {
    host: String,
    key: String,
    /// The browser is started with this in place of the key, since other users can read its command
    /// line. It can be traded for the key once.
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Gate {
    pub fn new(socket: SocketAddr) -> Result<Self> {
        // Browsers leave HTTP's own port out of their headers.
        let host = socket.to_string().trim_end_matches(":80").to_owned();
        Ok(Self { host, key: secret()?, ticket: secret()?, is_ticket_used: false.into() })
    }

    pub fn address(&self) -> String {
        format!("http://{}/?key={}", self.host, self.key)
    }

    pub fn address_for_one_visit(&self) -> String {
        format!("http://{}/?ticket={}", self.host, self.ticket)
    }

    /// The page's own files are no secret, so only a request to the engine needs the key.
    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let values = |name| request.headers().get_all(name).iter().map(HeaderValue::as_bytes);
        let is_own_host = values("host").eq([self.host.as_bytes()])
            && request.uri().authority().is_none_or(|named| *named == self.host);
        let origin = format!("http://{}", self.host);
        if !is_own_host {
            Some("This server answers only at the address that it printed.")
        } else if values("origin").any(|named| named != origin.as_bytes()) {
            Some("This server answers only its own page.")
        } else if [Method::GET, Method::HEAD].contains(request.method()) {
            None
        } else {
            let has_key = values(KEY_HEADER).next().is_some_and(|key| is_same(key, &self.key));
            (!has_key).then_some("This request lacks the key in the address that was printed.")
        }
    }

    fn takes_ticket(&self, request: &Request) -> bool {
        let ticket = request.uri().query().and_then(|query| query.strip_prefix("ticket="));
        ticket.is_some_and(|ticket| is_same(ticket.as_bytes(), &self.ticket))
            && !self.is_ticket_used.swap(true, Ordering::Relaxed)
    }
}

pub async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let response = match gate.refusal(&request) {
        Some(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
        None if gate.takes_ticket(&request) => Redirect::to(&gate.address()).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response).into_response()
}

fn secret() -> Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

fn is_same(given: &[u8], secret: &str) -> bool {
    given.ct_eq(secret.as_bytes()).into()
}
