//! `yukmok board`: serves the page on loopback, with the native engine behind it.

mod gate;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Router, middleware};
use include_dir::{Dir, include_dir};

use super::request::{Backend, File};
use crate::bot::settings::{self, Settings};
use crate::os::stderr;
use crate::tools::records::text_file::LARGEST_FILE_MB;
use crate::tools::records::{self, text_file};
use gate::Gate;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// A browser keeps each port's games apart, so this one is taken whenever it is free. The pages of
/// reviews and of the arena lead to it.
const USUAL_PORT: u16 = 6619;
/// In JSON a byte of a file takes up to four.
const LARGEST_REQUEST: usize = (4 * LARGEST_FILE_MB + 1) << 20;

#[derive(clap::Args)]
#[command(args = settings::flags(&["game", "rules", "size", "level", "book"]))]
#[command(args = settings::flags(settings::SEARCH))]
pub struct Args {
    /// A record to open, or - for standard input
    file: Option<PathBuf>,
    /// The port to listen on [default: 6619 if it is free, else any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args, settings: Settings) -> Result<()> {
    let file = args.file.as_deref().map(|path| read_record(path, &settings)).transpose()?;
    let backend = Arc::new(Backend::new(settings, file)?);
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match args.port {
        Some(port) => listen(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => listen(USUAL_PORT).or_else(|_| listen(0)).context("cannot listen on loopback")?,
    };
    let gate = Arc::new(Gate::new(listener.local_addr()?)?);
    writeln!(io::stdout(), "{}", gate.address())?;
    stderr::write("the board is at that address until Ctrl-C");
    if !args.no_open
        && let Err(error) = open::that_detached(gate.address_for_one_visit())
    {
        stderr::write(format_args!(
            "cannot start a browser, so open the address yourself: {error}"
        ));
    }
    let routes = Router::new()
        .route("/ask", post(ask))
        .fallback(get(page_file))
        .with_state(backend)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(gate, gate::admit));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await?)
    })
}

/// The only file that is ever read. One without a single game to show is refused here.
fn read_record(path: &Path, settings: &Settings) -> Result<File> {
    let read = || -> Result<File> {
        let mut bytes = Vec::new();
        records::open(path)?.take((LARGEST_FILE_MB << 20) as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= LARGEST_FILE_MB << 20,
            "the file is over the limit of {LARGEST_FILE_MB} MB"
        );
        let options = records::Options { game: settings.game.clone(), ..Default::default() };
        if !records::games(&text_file::read(&bytes[..])?, &options)?.any(|(_, game)| game.is_ok()) {
            records::parse(&bytes[..], &options)?;
        }
        Ok(File { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes })
    };
    read().with_context(|| records::name_of(path))
}

async fn ask(State(backend): State<Arc<Backend>>, request: Bytes) -> impl IntoResponse {
    let reply = tokio::task::spawn_blocking(move || backend.answer(&request)).await;
    let failure =
        |error| (StatusCode::INTERNAL_SERVER_ERROR, format!("the engine failed: {error}"));
    reply.map(|reply| ([(CONTENT_TYPE, "application/json")], reply)).map_err(failure)
}

async fn page_file(uri: Uri) -> Result<impl IntoResponse, StatusCode> {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty());
    let file = PAGE.get_file(path.unwrap_or("index.html")).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, kind)], file.contents()))
}
