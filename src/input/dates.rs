//! Dates as people and programs write them, to ISO 8601.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};

const LONGEST_DATE: usize = 64;
/// Each is tried on the start of the text, once its commas and weekday are gone.
const DAYS: [&str; 10] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d-%b-%Y",
    "%d %B %Y",
    "%d %b %Y",
    "%B %d %Y",
    "%b %d %Y",
    "%b. %d %Y",
];
const TIMES: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"];

/// `2031-05-04`, or `2031-05-04T09:30:00` in UTC where a zone is given. `05/04/2031` may be either of two days, and
/// so is none.
pub(super) fn parse(text: &str) -> Option<String> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST_DATE)?;
    let moment = instant(text).map(|instant| Offset::UTC.to_datetime(instant));
    let moment = moment.or_else(|| text.parse().ok()).or_else(|| written(text))?;
    let format = if moment.time() == Time::midnight() { "%Y-%m-%d" } else { "%Y-%m-%dT%H:%M:%S" };
    (moment.year() >= 1000).then(|| moment.strftime(format).to_string())
}

/// As [`parse`], for a field that is known to hold a date, where a spreadsheet may have left its count of days.
pub(super) fn in_field(text: &str) -> Option<String> {
    let days = text.trim().split('.').next().filter(|days| days.len() == 5).and_then(|days| days.parse::<i32>().ok());
    parse(text).or_else(|| Some(date(1899, 12, 30).checked_add(days?.days()).ok()?.to_string()))
}

/// The date in a wire story's id, such as `APW19981016.0240` or `AP890101-0001`.
pub(super) fn in_id(id: &str) -> Option<String> {
    let digits = id.split(|c: char| !c.is_ascii_digit()).find(|digits| matches!(digits.len(), 6 | 8))?;
    let format = match digits.len() {
        8 => "%Y%m%d",
        // The Los Angeles Times put the year last.
        _ if id.starts_with("LA") => "%m%d%y",
        _ => "%y%m%d",
    };
    Date::strptime(format, digits).ok().map(|date| date.to_string())
}

fn instant(text: &str) -> Option<Timestamp> {
    match (text.len(), text.parse()) {
        (9 | 10, Ok(seconds)) => Timestamp::from_second(seconds).ok(),
        (12 | 13, Ok(milliseconds)) => Timestamp::from_millisecond(milliseconds).ok(),
        _ => {
            let in_feed = || rfc2822::DateTimeParser::new().relaxed_weekday(true).parse_timestamp(text).ok();
            text.parse().ok().or_else(in_feed)
        }
    }
}

fn written(text: &str) -> Option<DateTime> {
    let is_weekday = |word: &&str| ["%A", "%a"].iter().any(|format| strtime::parse(format, word).is_ok());
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let words: Vec<&str> = words.skip_while(is_weekday).filter(|&word| word != "at").map(without_ordinal).collect();
    let text = words.join(" ");
    let day = |format: &str| {
        let (parsed, length) = strtime::BrokenDownTime::parse_prefix(format, &text).ok()?;
        Some((parsed.to_date().ok().filter(|date| date.year() >= 1000)?, text.get(length..)?.trim_start()))
    };
    let in_one_order = |mark: char| match (day(&format!("%d{mark}%m{mark}%Y")), day(&format!("%m{mark}%d{mark}%Y"))) {
        (Some(first), Some(second)) if first != second => None,
        (first, second) => first.or(second),
    };
    let (date, rest) = DAYS.into_iter().find_map(day).or_else(|| ['/', '-'].into_iter().find_map(in_one_order))?;
    let time = |format| strtime::BrokenDownTime::parse_prefix(format, rest).ok()?.0.to_time().ok();
    Some(date.to_datetime(if rest.is_empty() { Time::midnight() } else { TIMES.into_iter().find_map(time)? }))
}

fn without_ordinal(word: &str) -> &str {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    number.filter(|number| number.parse::<u8>().is_ok()).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_day() {
        let spellings = "2031-05-24|2031/5/24|20310524|24.05.2031|24/05/2031|5/24/2031|24-MAY-2031|24 May 2031|\
                         Saturday, May 24th, 2031|Sat, 24 May 2031 00:00:00 GMT|2031-05-24T02:00:00+02:00|1937347200";
        for spelling in spellings.split('|') {
            assert_eq!(parse(spelling).as_deref(), Some("2031-05-24"), "{spelling}");
        }
        assert_eq!(in_field("47992").as_deref(), Some("2031-05-24"));
        for id in ["XYZ_ENG_20310524.0007", "AP310524-0001", "LA052431-0001"] {
            assert_eq!(in_id(id).as_deref(), Some("2031-05-24"), "{id}");
        }
    }

    #[test]
    fn keeps_the_time() {
        for spelling in ["24-MAY-2031 15:01:00.79", "May 24, 2031 at 3:01 PM", "2031-05-24 15:01"] {
            assert_eq!(parse(spelling).as_deref(), Some("2031-05-24T15:01:00"), "{spelling}");
        }
    }

    #[test]
    fn guesses_nothing() {
        for text in ["05/04/2031", "2031-02-30", "May 24", "May 24, 2031 was wet.", "12", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
