//! What a Markdown manual asks its reader to do by hand before anything is applied.

/// In a heading or in the request itself.
const ASKS: [&str; 4] = ["prerequisite", "requirement", "before", "manually"];
/// The line says that the code does the work, or that the reader need not.
const TELLS: [&str; 7] = ["automatic", "itself", "by terraform", "module", "will ", "no need", "not "];

/// The lines, in lower case, that ask for what the verb says, with the lists that they introduce.
pub fn requests(manual: &str, verb: &str) -> Vec<String> {
    let has_any = |line: &str, words: &[&str]| words.iter().any(|word| line.contains(word));
    let (mut found, mut heading_asks, mut in_code, mut list) = (Vec::new(), false, false, None);
    for line in manual.lines().map(str::to_lowercase) {
        let text = line.trim();
        in_code ^= text.starts_with("```");
        if in_code || text.is_empty() {
            continue;
        }
        let depth = line.len() - line.trim_start().len();
        list = list.filter(|least_depth| depth >= *least_depth && is_item(text));
        if text.starts_with('#') {
            heading_asks = has_any(text, &ASKS);
        } else if list.is_some() {
            found.push(line);
        } else if text.contains(verb) && (heading_asks || has_any(text, &ASKS)) && !has_any(text, &TELLS) {
            list = text.trim_end_matches('*').ends_with(':').then_some(depth + usize::from(is_item(text)));
            found.push(line);
        }
    }
    found
}

fn is_item(text: &str) -> bool {
    let marker = text.split(' ').next().unwrap_or_default();
    matches!(marker, "-" | "*" | "+") || marker.strip_suffix('.').is_some_and(|it| it.parse::<u8>().is_ok())
}

/// Whether a line gives a dotted name, or spells out its first part shortly before the noun:
/// `pubsub.example.com` is also "the Pub/Sub API".
pub fn mentions(line: &str, name: &str, noun: &str) -> bool {
    let title = name.split('.').next().unwrap_or(name);
    let words: Vec<_> = line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let is_noun = |word: &&str| word.strip_suffix('s').unwrap_or(word) == noun;
    let is_spelt_out = |end: usize| {
        words[end..].iter().take(2).any(is_noun)
            && (end.saturating_sub(3)..end).any(|start| words[start..end].concat() == title)
    };
    line.split(|it: char| !it.is_alphanumeric() && it != '.').any(|word| word.trim_end_matches('.') == name)
        || (1..words.len()).any(is_spelt_out)
}
