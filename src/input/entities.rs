//! Character entities, which scraped text keeps in every format.

const LONGEST_ENTITY: usize = 32;

/// Replaces each entity by its character. `&amp;lt;` was escaped twice, and is `<`. No line break is ever added.
pub(super) fn resolve(text: &mut String) {
    let (mut resolved, mut copied) = (String::new(), 0);
    for at in memchr::memchr_iter(b'&', text.as_bytes()) {
        let name = text[at + 1..].trim_start_matches("amp;");
        let name_start = text.len() - name.len();
        let (character, end) = match entity(name) {
            Some((character, length)) => (character, name_start + length),
            None if name_start > at + 1 => ("&".into(), name_start),
            None => continue,
        };
        resolved.extend([&text[copied..at], &character]);
        copied = end;
    }
    if copied > 0 {
        *text = resolved + &text[copied..];
    }
}

/// The entity that `text`, which follows an ampersand, starts with, and its length.
fn entity(text: &str) -> Option<(String, usize)> {
    let end = text.bytes().take(LONGEST_ENTITY).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    let name = text[end..].starts_with(';').then(|| &text[..end])?;
    let character = match name.strip_prefix('#').and_then(|number| number.parse::<u8>().ok()) {
        // As in browsers, the numbers from 128 to 159 are Windows's quotes and dashes.
        Some(byte) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[byte]).0.into_owned(),
        None => {
            let written = format!("&{name};");
            Some(html_escape::decode_html_entities(&written).into_owned()).filter(|decoded| *decoded != written)?
        }
    };
    Some((character.replace(char::is_control, " "), end + 1))
}

#[cfg(test)]
mod tests {
    #[test]
    fn resolves_entities_and_nothing_else() {
        let mut text = "AT&T; R&D &amp; caf&eacute; &#8216;a&#x2019; &amp;lt;b&#151;c&#10;d &amp;amp; &".to_owned();
        super::resolve(&mut text);
        assert_eq!(text, "AT&T; R&D & café ‘a’ <b—c d & &");
    }
}
