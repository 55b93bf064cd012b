//! Checks that every link of the book and the READMEs leads to a file, and to a heading if it names one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::workspace::Workspace;

/// rustdoc checks the links of its own pages, and mdBook's page for a wrong address has no place of its own.
pub fn check(workspace: &Workspace, site: &Path) -> Result<()> {
    let (mut count, mut broken) = (0, Vec::new());
    let mut visit = |page: &Path, links: Vec<&str>, built: &dyn Fn(PathBuf) -> PathBuf| {
        count += links.len();
        let lost = links.into_iter().filter(|link| !leads_somewhere(page, link, built));
        broken.extend(lost.map(|link| format!("{}: {link}", page.display())));
    };
    for page in workspace.shell.read_dir(site)? {
        if page.extension().is_some_and(|it| it == "html") && !page.ends_with("404.html") {
            visit(&page, in_html(&read(&page)?), &|path| path);
        }
    }
    // A chapter's headings are looked up in the page that was made of it.
    let chapters = workspace.root().join("docs/src");
    let built = |path: PathBuf| match path.strip_prefix(&chapters) {
        Ok(chapter) if chapter.extension().is_some_and(|it| it == "md") => site.join(chapter).with_extension("html"),
        _ => path,
    };
    let folders = workspace.published().filter_map(|package| package.manifest_path.parent());
    for readme in folders.map(AsRef::as_ref).chain([workspace.root()]).map(|folder| folder.join("README.md")) {
        visit(&readme, in_markdown(&read(&readme)?), &built);
    }
    ensure!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
    eprintln!("None of {count} links is broken.");
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn in_html(text: &str) -> Vec<&str> {
    between(text, " href=\"", '"').chain(between(text, " src=\"", '"')).collect()
}

fn in_markdown(text: &str) -> Vec<&str> {
    // Every other part between fences is code.
    text.split("```").step_by(2).flat_map(|prose| between(prose, "](", ')')).collect()
}

fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// Links to other sites are not followed.
fn leads_somewhere(page: &Path, link: &str, built: &dyn Fn(PathBuf) -> PathBuf) -> bool {
    let (path, heading) = link.split_once('#').unwrap_or((link, ""));
    if path.contains(':') {
        return true;
    }
    let target = built(if path.is_empty() { page.into() } else { page.with_file_name(path) });
    if heading.is_empty() {
        return target.exists();
    }
    read(&target).is_ok_and(|text| text.contains(&format!(" id=\"{heading}\"")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_found_in_prose_and_not_in_code() {
        assert_eq!(in_markdown("[a](b.md#c)\n```\nf[0](x)\n```\n![d](e.svg)"), ["b.md#c", "e.svg"]);
        assert_eq!(in_html(r#"<a href="b.html#c"><img alt="d" src="e.svg"></a>"#), ["b.html#c", "e.svg"]);
    }

    #[test]
    fn a_link_needs_its_file_and_its_heading() -> Result<()> {
        let folder = xshell::Shell::new()?.create_temp_dir()?;
        let page = folder.path().join("page.html");
        fs::write(&page, r#"<h2 id="sleep">"#)?;
        let leads = |link| leads_somewhere(&page, link, &|path| path);
        assert_eq!(["page.html", "#sleep", "page.html#sleep"].map(leads), [true; 3]);
        assert_eq!(["gone.html", "#slee", "page.html#wake"].map(leads), [false; 3]);
        Ok(())
    }
}
