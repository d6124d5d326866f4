//! A report as a folder: each recording, a picture of its last moment, the maps, and one page that shows them.

use std::fs;
use std::path::Path;

use html_escape::encode_text;
use truetick_core::Error;
use truetick_core::formats::write_file;
use truetick_core::host::platform::spawn;

use crate::map::maps;
use crate::panics::{catch, keep_quiet};
use crate::report::{Report, Route};
use crate::rules::FindingKind;

impl Report {
    /// Writes `index.html` into a new or empty `folder`, with each recording, a picture of its last moment, and maps of
    /// where the search has been. Where a picture cannot be drawn, as with no GPU, the page says why. It fails if the
    /// folder is not empty, or cannot be written.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        check_unused(folder)?;
        fs::create_dir_all(folder).map_err(|source| Error::io(folder, source))?;
        let title = encode_text(self.blueprint.title());
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}: play-test</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>{} The seed was {}.</p>\n",
            include_str!("page.css"),
            self.summary(),
            self.blueprint.seed()
        );
        for (number, finding) in (1..).zip(&self.findings) {
            let flags = if finding.kind == FindingKind::Desync { " --check" } else { "" };
            let about = format!("<pre>{}</pre>\n", encode_text(&finding.message));
            page += &self.section(
                folder,
                &format!("finding-{number}"),
                &format!("{number}. {:?}", finding.kind),
                &about,
                &finding.route,
                flags,
            )?;
        }
        if let Some(route) = &self.goal {
            page += &self.section(folder, "goal", "The goal", "", route, "")?;
        }
        page += "<section>\n<h2>Where it has been <small>from yellow for seldom to blue for often</small></h2>\n";
        for (number, map) in (1..).zip(maps(self)?) {
            map.image.save(folder.join(format!("map-{number}.png")))?;
            let title = encode_text(&map.title);
            page += &format!(
                "<figure><figcaption>{title}</figcaption><img src=\"map-{number}.png\" alt=\"A map of cells\"></figure>\n"
            );
        }
        page += "</section>\n";
        write_file(&folder.join("index.html"), |out| out.write_all(page.as_bytes()))
    }

    /// `about` is HTML already.
    fn section(
        &self,
        folder: &Path,
        name: &str,
        heading: &str,
        about: &str,
        route: &Route,
        flags: &str,
    ) -> Result<String, Error> {
        let recording = folder.join(format!("{name}.replay"));
        route.save(&recording)?;
        let picture = match self.picture(&recording) {
            Ok(()) => format!("<img src=\"{name}.png\" alt=\"The last moment\">"),
            Err(cause) => format!("<p>There is no picture: {}</p>", encode_text(&cause)),
        };
        Ok(format!(
            "<section>\n<h2>{heading} <small>{route}</small></h2>\n{about}\
             <p>To see it, run the game with <code>--replay <a href=\"{name}.replay\">{name}.replay</a>{flags}</code></p>\n\
             {picture}\n</section>\n"
        ))
    }

    /// A game that is in a bad state may well panic when it is drawn, so that has a thread of its own.
    fn picture(&self, recording: &Path) -> Result<(), String> {
        let (blueprint, save_picture, recording) = (self.blueprint.clone(), self.save_picture, recording.to_owned());
        let (sender, result) = std::sync::mpsc::channel();
        let draw = move || {
            keep_quiet();
            let saved = catch(|| save_picture(&blueprint, &recording, &recording.with_extension("png")));
            let _ = sender.send(
                saved.map_err(|panic| panic.to_string()).and_then(|saved| saved.map_err(|error| error.to_string())),
            );
        };
        let _ = spawn("explorer", draw).map_err(|cause| cause.to_string())?.join();
        result.recv().map_err(|cause| cause.to_string())?
    }
}

/// A report never replaces anything.
pub(crate) fn check_unused(folder: &Path) -> Result<(), Error> {
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::invalid(format!("{}: a report needs a folder that is new or empty", folder.display())));
    }
    Ok(())
}
