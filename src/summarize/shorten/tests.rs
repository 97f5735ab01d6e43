use super::*;
use crate::decode::Settings;
use crate::model::Model;
use crate::text::WordCache;

/// For each sentence, the forms that a summary is offered if no word is worth much, shortest first.
fn offered<'a>(sentences: impl IntoIterator<Item = &'a str>) -> Vec<Vec<String>> {
    let (model, weights) = (Model::builtin().unwrap(), CutWeights::builtin());
    let (mut cache, mut decoder) = (WordCache::new(model.analyzer()), Decoder::new(&model, Settings::default()));
    let reach = Reach { count: 100, ..Reach::FOR_SUMMARIES };
    let forms = |sentence: &str| {
        let words = cache.words(sentence);
        let shortener = Shortener::new(sentence, &words, &weights, &reach);
        let mut forms = shortener.map_or_else(Vec::new, |it| it.forms(&mut decoder, &vec![0.0; words.len()]));
        forms.sort_by_key(|form| form.words);
        forms.iter().map(|form| form.text(sentence)).collect()
    };
    sentences.into_iter().map(forms).collect()
}

#[test]
fn no_form_for_a_summary_misleads() {
    let marked: Vec<&str> = include_str!("misleading-cuts.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let sentences: Vec<String> = marked.iter().map(|line| line.replace(['{', '}'], "")).collect();
    let forms = offered(sentences.iter().map(String::as_str));
    let forms = marked.iter().zip(&forms).flat_map(|(marked, forms)| forms.iter().map(move |form| (marked, form)));
    let misleading: Vec<_> = forms
        .filter(|(marked, form)| marked.split(['{', '}']).skip(1).step_by(2).any(|it| !form.contains(it)))
        .collect();
    assert_eq!(misleading, []);
}

#[test]
fn a_summary_can_spare_the_details_of_an_event() {
    let cases = [
        ("A huge wave hit the pier on Monday.", "A wave hit the pier."),
        ("The ferry sank near the pier, officials said on Monday.", "The ferry sank near the pier, officials said."),
        ("The storm closed the port, and the army opened two shelters.", "The storm closed the port."),
        ("Although sales fell sharply, the firm made a profit.", "The firm made a profit."),
        ("A fire destroyed a school in the southern port city of Esk.", "A fire destroyed a school in Esk."),
        ("A fire destroyed a school in northern Tarn.", "A fire destroyed a school in Tarn."),
        ("The police arrested a total of nine people.", "The police arrested nine people."),
        ("The dam, which was built by the army, held.", "The dam, built by the army, held."),
        ("The mayor refused on Monday to sign the order.", "The mayor refused to sign the order."),
        (
            "Ida Voss, the harbour master, denied on Monday that the wall was cracked.",
            "Ida Voss denied that the wall was cracked.",
        ),
    ];
    let forms = offered(cases.map(|case| case.0));
    let missed: Vec<_> = cases.iter().zip(forms).filter(|(case, forms)| !forms.iter().any(|it| it == case.1)).collect();
    assert_eq!(missed, []);
}

#[test]
fn no_cut_leaves_a_word_without_what_it_needs() {
    let cases = [
        ("The owner said in a statement that the crew was safe.", "the crew was safe"),
        ("The mayor declared himself in favour of a new bridge.", "in favour of"),
        ("The mayor called the flood, at the mouth of the river, one of the worst in years.", "one of the worst"),
        ("The law knows two kinds of boat: ferries, which carry people, and barges for goods.", "and barges"),
        ("The yard made a loss in the year ended May 31.", "May 31"),
        ("Her plan is simple: close the port, sell the boats, and pay the crews.", "and pay"),
        ("Former Rowing Champion, Ida Voss, opened the pier.", "Ida Voss"),
        ("The quarrel goes on a decade after the court closed the case.", "after the court"),
        ("The police linked a friend of Voss, a clerk who lives in Esk, to the fraud.", "to the fraud"),
        ("The yard plans to dismiss forty workers as early as Tuesday.", "Tuesday"),
        ("Voss was the harbour master as the crisis boiled last year.", "boiled"),
        ("Oil fell 2 percent, gold lost 3 percent and the crown slipped 1 percent.", "and the crown"),
        ("The boy was soon in the middle of a quarrel between two towns.", "in the middle"),
        ("The marshes are needed for water storage, flood control, cooling the air and feeding birds.", "and feeding"),
        ("The crew kept the fire under control.", "under control"),
        ("With the boats in the harbour, the town is quiet.", "in the harbour"),
        ("The blast came at the same moment as a fire broke out.", "as a fire"),
    ];
    for ((_, needed), forms) in cases.iter().zip(offered(cases.map(|case| case.0))) {
        assert!(forms.iter().all(|form| form.contains(needed)), "{forms:?}");
    }
}

#[test]
fn a_participle_goes_with_its_noun() {
    let forms = offered(["The toys were made in northern Tarn with paint found to hold lead."]).concat();
    assert!(!forms.is_empty() && forms.iter().all(|it| it.contains("paint") == it.contains("found")), "{forms:?}");
}

#[test]
fn an_aside_takes_its_own_commas_and_no_others() {
    let cases = [
        ("The police charged Voss, 70, with a single count of fraud.", "Voss, with"),
        (
            "The Harbour Works Agency, or HWA, which was formed by the army, is one of the few firms that dredge.",
            "HWA is",
        ),
    ];
    for ((_, wrong), forms) in cases.iter().zip(offered(cases.map(|case| case.0))) {
        assert!(!forms.is_empty() && forms.iter().all(|form| !form.contains(wrong)), "{forms:?}");
    }
}
