//! The names of languages.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use whatlang::Lang;

use crate::Error;

/// Each ISO 639-1 code, with the other codes for its language. The first of those is the detector's.
const CODES: &str = "af=afr ak=aka am=amh ar=ara=arb az=aze be=bel bg=bul bn=ben ca=cat cs=ces=cze cy=cym da=dan \
    de=deu=ger el=ell=gre en=eng eo=epo es=spa et=est fa=pes=fas=per fi=fin fr=fra=fre gu=guj he=heb=iw hi=hin hr=hrv \
    hu=hun hy=hye id=ind it=ita ja=jpn jv=jav ka=kat km=khm kn=kan ko=kor la=lat lt=lit lv=lav mk=mkd ml=mal mr=mar \
    my=mya ne=nep nl=nld=dut no=nob=nb=nn=nno=nor=norwegian or=ori pa=pan pl=pol pt=por ro=ron=rum ru=rus si=sin \
    sk=slk sl=slv sn=sna sr=srp sv=swe ta=tam te=tel th=tha tk=tuk tl=tgl tr=tur uk=ukr ur=urd uz=uzb vi=vie yi=yid \
    zh=cmn=zho=chi=chinese zu=zul";

/// A language, known by its shortest ISO 639 code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Language(String);

impl Language {
    /// The language of the built-in model.
    pub fn english() -> Self {
        Self("en".into())
    }

    /// Stands for a language that could not be told.
    pub fn undetermined() -> Self {
        Self("und".into())
    }

    /// The ISO 639 code.
    pub fn code(&self) -> &str {
        &self.0
    }

    /// The rules for shortening and for what reads well need it.
    pub fn is_english(&self) -> bool {
        self.0 == "en"
    }

    pub(super) fn of_code(code: &str) -> Self {
        let known = CODES.split(' ').find(|codes| codes.split('=').any(|known| known == code));
        Self(known.map_or(code, |codes| &codes[..2]).into())
    }
}

impl From<&Language> for String {
    fn from(language: &Language) -> Self {
        language.0.clone()
    }
}

/// Reads a code or a name in English, such as `de`, `de-AT`, `deu` or `German`.
impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().split(['-', '_']).next().unwrap_or("").to_ascii_lowercase();
        let named = || Lang::all().iter().find(|lang| lang.eng_name().eq_ignore_ascii_case(&name));
        let language = Self::of_code(if name.len() > 3 { named().map_or(&name, |lang| lang.code()) } else { &name });
        if (2..=3).contains(&language.0.len()) && language.0.bytes().all(|byte| byte.is_ascii_lowercase()) {
            Ok(language)
        } else {
            Err(Error::invalid(format!("`{text}` is not a language; give an ISO 639 code, such as `de`")))
        }
    }
}

/// The name in English where it is known, or else the code.
impl Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let known = Lang::all().iter().find(|lang| Self::of_code(lang.code()) == *self);
        match (self.code(), known) {
            ("no", _) => formatter.write_str("Norwegian"),
            ("zh", _) => formatter.write_str("Chinese"),
            (_, Some(lang)) => formatter.write_str(lang.eng_name()),
            (code, None) => write!(formatter, "`{code}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_tags_and_names_give_the_short_code() {
        for (code, spellings) in [("de", "de DE de-AT de_DE.UTF-8 deu ger German"), ("zh", "zh-Hant Chinese cmn")] {
            for spelling in spellings.split(' ') {
                assert_eq!(spelling.parse::<Language>().unwrap().code(), code, "{spelling}");
            }
        }
        assert_eq!("haw".parse::<Language>().unwrap().to_string(), "`haw`");
        assert!(["", "e", "Elvish", "d3", "é"].iter().all(|text| text.parse::<Language>().is_err()));
    }

    #[test]
    fn every_detectable_language_has_a_short_code_and_reads_its_own_name() {
        for lang in Lang::all() {
            let language = Language::of_code(lang.code());
            assert_eq!(language.code().len(), 2, "{lang:?}");
            assert_eq!(language.to_string().parse::<Language>().unwrap(), language);
        }
    }
}
