mod common;
use common::Workspace;

#[test]
fn writes_one_aligned_pair_for_each_line_that_is_not_blank() {
    let work = Workspace::new();
    work.ok("pairs --source s --target t --alignment a", "The dam's gates opened.\n\nAnd so?\nRains fell\n");
    assert_eq!(work.read("s"), "dam gate open\n\nrain fell\n");
    assert_eq!(work.read("t"), "the dam 's gates opened .\nand so ?\nrains fell\n");
    assert_eq!(work.read("a"), "0-1 1-3 2-4\n\n0-0 1-1\n");
}

#[test]
fn splits_prose_and_takes_another_stop_list() {
    let work = Workspace::new();
    work.write("stop.txt", "dam\n");
    let stems = work.ok("pairs --layout prose --stopwords stop.txt --source - --target t", "The dam\nopened. It held.");
    assert_eq!(stems, "the open\nit held\n");
}

#[test]
fn the_built_in_model_can_be_named() {
    assert_eq!(Workspace::new().ok("pairs --model built-in --source - --target t", "The dam opened."), "dam open\n");
}

#[test]
fn never_overwrites_its_input() {
    let work = Workspace::new();
    work.write("news.txt", "Rain fell.\n");
    work.fails("pairs news.txt --source ./news.txt --target t", "", &["also an input"]);
    assert_eq!(work.read("news.txt"), "Rain fell.\n");
}
