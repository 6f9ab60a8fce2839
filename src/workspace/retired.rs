//! Folders whose names say that their code is no longer applied.

use std::path::Path;

use super::Workspace;

/// `backup` and `legacy` are left out: they as often name something that runs.
const LAST_WORDS: [&str; 9] =
    ["archived", "bak", "deprecated", "disabled", "inactive", "obsolete", "old", "retired", "unused"];
const FIRST_WORD: &str = "old";
/// After another word, as in `log-archive`, it names something that runs.
const ONLY_WORD: &str = "archive";

impl Workspace {
    /// Only names inside its repository count.
    pub fn is_retired(&self, folder: &Path) -> bool {
        let is_marked = |folder: &&Path| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let last_word = name.rsplit(['-', '_', '.']).next().unwrap_or_default();
            let first_word = name.split(['-', '_', '.']).next().unwrap_or_default();
            LAST_WORDS.iter().any(|mark| mark.eq_ignore_ascii_case(last_word))
                || first_word.eq_ignore_ascii_case(FIRST_WORD)
                || name.trim_start_matches(['_', '.']).eq_ignore_ascii_case(ONLY_WORD)
        };
        let Some(marked) = folder.ancestors().find(is_marked) else { return false };
        self.repository_of(folder).is_some_and(|top| marked != top && marked.starts_with(top))
    }
}
