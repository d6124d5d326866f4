//! The files of the game's page.

use std::io;
use std::path::{Path, PathBuf};

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};
use tower_http::services::ServeFile;

/// Gives the folder's real path. One with no page is refused, since it is more likely a slip than a site.
pub(super) fn open(folder: &Path) -> io::Result<PathBuf> {
    if !folder.join("index.html").is_file() {
        let cause = format!("{} has no index.html; `truetick web` makes a site", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, cause));
    }
    folder.canonicalize()
}

pub(super) async fn serve(site: Option<&Path>, path: &str, request: Request) -> Response {
    let Some(site) = site else {
        return (StatusCode::NOT_FOUND, "This server has no page. Give the whole link to the game, to join.\n")
            .into_response();
    };
    if let Some(file) = find(site, path).await
        && let Ok(response) = ServeFile::new(file).try_call(request).await
    {
        return ([(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], response).into_response();
    }
    (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
}

/// Hidden files are not found, nor is what a link leads to outside the site.
async fn find(site: &Path, path: &str) -> Option<PathBuf> {
    // On Windows, these could name another drive or another machine.
    if path.starts_with('/') || path.contains(['\\', ':']) || path.split('/').any(|name| name.starts_with('.')) {
        return None;
    }
    let named =
        if path.is_empty() || path.ends_with('/') { site.join(path).join("index.html") } else { site.join(path) };
    let real = tokio::fs::canonicalize(named).await.ok()?;
    (real.starts_with(site) && tokio::fs::metadata(&real).await.ok()?.is_file()).then_some(real)
}
