//! One template makes `README.md`, and `index.html` is that with its pictures inside it.

use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, context};
use pulldown_cmark::{Event, Options, Parser, Tag, html};
use serde_json::Value;

use crate::workspace::replace_file;

const TEMPLATES: [(&str, &str); 4] = [
    ("machines.md", include_str!("../../templates/machines.md")),
    ("page.html", include_str!("../../templates/page.html")),
    ("parts.md", include_str!("../../templates/parts.md")),
    ("report.md", include_str!("../../templates/report.md")),
];

pub fn write(folder: &Path, template: &str, figures: &Value) -> Result<()> {
    let engine = engine()?;
    let markdown = engine.get_template(template)?.render(Serde(figures))?;
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
    let events = events.map(|event| for_html(event, folder)).collect::<Result<Vec<_>>>()?;
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    let title = figures["title"].as_str().unwrap_or_default();
    let page = engine.get_template("page.html")?.render(context! { title, body })?;
    replace_file(&folder.join("README.md"), markdown.trim().to_owned() + "\n")?;
    replace_file(&folder.join("index.html"), page + "\n")?;
    eprintln!("Wrote {} and index.html", folder.join("README.md").display());
    Ok(())
}

fn engine() -> Result<Environment<'static>> {
    let mut engine = Environment::new();
    engine.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    // Results may come from anyone. A character reference is text in Markdown and in HTML alike.
    engine.set_formatter(|output, _, value| {
        for letter in value.to_string().chars() {
            if !value.is_safe() && (letter.is_control() || "<>&\"'\\`*_~[]|#$".contains(letter)) {
                write!(output, "&#{};", u32::from(letter))?;
            } else {
                write!(output, "{letter}")?;
            }
        }
        Ok(())
    });
    TEMPLATES.into_iter().try_for_each(|(name, source)| engine.add_template(name, source))?;
    Ok(engine)
}

/// Embeds a picture, or points a link at the other page's HTML.
fn for_html<'a>(mut event: Event<'a>, folder: &Path) -> Result<Event<'a>> {
    match &mut event {
        Event::Start(Tag::Image { dest_url, .. }) => {
            let kind = if dest_url.ends_with(".svg") { "svg+xml" } else { "png" };
            let data = BASE64_STANDARD.encode(std::fs::read(folder.join(&**dest_url))?);
            *dest_url = format!("data:image/{kind};base64,{data}").into();
        }
        Event::Start(Tag::Link { dest_url, .. }) => {
            *dest_url = dest_url.replace("/README.md", "/index.html").into();
        }
        _ => {}
    }
    Ok(event)
}
