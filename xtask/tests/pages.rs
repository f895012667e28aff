//! Stored results open whole and make their pages. `version-1` is part of a real run in that
//! format, and must never change.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Copies the stored run into `folder`, with each pair's first text replaced by its second.
fn store(folder: &Path, changes: &[(&str, &str)]) {
    fs::create_dir_all(folder).unwrap();
    for name in ["results.json", "history.jsonl"] {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1").join(name);
        let text = fs::read_to_string(stored).unwrap();
        let text = changes.iter().fold(text, |text, (old, new)| text.replace(old, new));
        fs::write(folder.join(name), text).unwrap();
    }
}

/// The Markdown and the HTML, or the error.
fn pages(folder: &Path) -> Result<[String; 2], String> {
    let run = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("pages").arg(folder).output().unwrap();
    if !run.status.success() {
        return Err(String::from_utf8(run.stderr).unwrap());
    }
    Ok(["README.md", "index.html"].map(|name| fs::read_to_string(folder.join(name)).unwrap()))
}

#[test]
fn format_1_makes_pages_with_its_advice_its_figures_and_its_losses() {
    let folder = tempfile::tempdir().unwrap();
    store(folder.path(), &[]);
    let [markdown, html] = pages(folder.path()).unwrap();
    assert!(markdown.contains("**Use auto") || markdown.contains("**Use shuffle"), "{markdown}");
    for case in ["tunnel/320x200", "tunnel/1920x1080", "tunnel-setup/320x200", "pcx-flat/256x256"] {
        assert!(markdown.contains(&format!("<summary>{case}</summary>")), "{case}");
    }
    assert!(markdown.contains("| 35.7 µs |"), "scalar's time on the small tunnel");
    let losses = markdown.split("## ").find(|section| section.starts_with("Losses")).unwrap();
    assert!(losses.contains("stretch-down/320x200") && !losses.contains("tunnel/"), "{losses}");
    assert!(html.contains("src=\"data:image/svg+xml") && !html.contains("src=\"charts"));
}

#[test]
fn text_in_results_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let markup = "<script>x</script> [a](b)";
    store(folder.path(), &[("AMD EPYC", markup), ("halide", markup), ("The 1999 tunnel", markup)]);
    let [markdown, html] = pages(folder.path()).unwrap();
    assert!(html.contains("&lt;script&gt;x") && !html.contains("href=\"b\""));
    let charts = fs::read_dir(folder.path().join("charts")).unwrap();
    let charts = charts.map(|chart| fs::read_to_string(chart.unwrap().path()).unwrap());
    assert!(charts.chain([markdown, html]).all(|page| !page.contains("<script>")));
}

#[test]
fn machines_stand_side_by_side() {
    let folder = tempfile::tempdir().unwrap();
    store(&folder.path().join("a"), &[]);
    store(&folder.path().join("b"), &[("AMD EPYC", "Another CPU")]);
    let [markdown, _] = pages(folder.path()).unwrap();
    assert!(markdown.lines().any(|row| row.contains("1. AMD EPYC") && row.contains("2. Another")));
}

#[test]
fn a_later_format_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    store(folder.path(), &[("\"format\":1", "\"format\":99")]);
    assert!(pages(folder.path()).unwrap_err().contains("format 99, which needs a newer texel13"));
}
