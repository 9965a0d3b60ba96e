package job

import "slices"

const (
	asksForNew cues = "add* implement* creat* introduc* support* build* write writing make new need needs want expos* provid* another second give " +
		"allow let wire port feat do set_up existing d_like would_like ship teach integrate extend register hook_up plumb* one_more can_we could_we " +
		"should_be_able should_also please missing"
	// What follows one of these is the example.
	namesExample cues = "analogous_to akin_to counterpart_to counterpart_of sibling_of sibling_to twin_of analog_of analogue_of mirror_of " +
		"modelled_on modelled_after modeled_on modeled_after patterned_on patterned_after model_it_on model_it_after base_it_on " +
		"spirit_of manner_of vein_of inspired_by borrow_from crib_from"
	// So is what follows one of these, in a task that asks for something new.
	precedesExample cues = namesExample + " like similar_to similarly_to equivalent_of equivalent_to comparable_to based_on mirror* parallel_to alongside next_to " +
		"same_as same_way same_pattern same_approach same_shape same_style same_treatment same_plumbing same_thing same_deal same_idea same_mechanics the_way " +
		"as_we_do as_we_did as_is_done as_for as_with just_as much_as following follow copy copying clone cloning imitat* mimic* style_of lines_of example_of " +
		"pattern_of plumbing_of copy_of clone_of variant_of basically essentially start_from cf see_how look_at_how exactly_how"
	// "Use X as the template", "see X for how".
	followsExample cues = "as_a_template as_the_template as_a_model as_the_model as_a_reference as_the_reference as_a_guide as_an_example as_the_example " +
		"is_the_template is_the_model is_the_pattern is_the_closest is_a_good for_how for_an_example for_the_pattern for_reference " +
		"as_a_blueprint as_the_blueprint as_a_starting_point as_the_starting_point as_a_base as_the_basis shows_the_way shows_how"
	// One of these anywhere suggests that some name in the task is an example.
	hintsAtExample cues = "same similar* identical likewise analog* equivalent counterpart sibling twin closest nearest too also already as_well " +
		"copy copies copied clone duplicat* replicat* mirror* imitat* mimic* crib borrow* adapt* follow template blueprint precedent pattern " +
		"everywhere wherever whatever however just_as as_i_can as_it as_is the_way the_path those_lines i.e another we_have"
	// "We already have X; add Y".
	saysItExists cues = "we_have we_already_have we_support we_already_support there_is there_s there_s_already there_is_already"

	beforeExample cues = "as we you it they can could do does did done have has is was are for with how what that of in on to already handle* support* " +
		"one pattern approach way exactly"
	endsExample cues = "but and with so except which that does do did is are was has works work for in on to from only where when including plus " +
		"gets got goes already"
	endsDescription cues = "but and so except including plus"
	// These say nothing of which example is meant.
	kindsOfThing cues = describers + " one code thing flag command middleware check rule"
)

// findExamples returns the phrases that may name what a task wants copied, as in "add a color field, like pinned".
func findExamples(words sentence) (targets []Target) {
	if !(asksForNew + " same " + namesExample + " " + followsExample).in(words) || isQuestion(words) {
		return nil
	}
	add := func(clause sentence) {
		if target, found := exampleIn(clause); found {
			targets = append(targets, target)
		}
	}
	after := func(end int) sentence {
		start := (determiners + " " + beforeExample).skip(words, end)
		return punctuation.until(words[start:])
	}
	for at := range words {
		isIdiom := cues("d would i we looks look seems something things").at(words, at-1) > 0
		if length := precedesExample.at(words, at); length > 0 && (!isIdiom || words[at].lower != "like") {
			add(after(at + length))
		}
		if words[at].lower == "as" && at+2 < len(words) && cues("is does are do was did already").at(words, at+2) > 0 { // "as pinned is"
			add(words[at+1 : at+2])
		}
		if followsExample.at(words, at) > 0 {
			start := at
			for start > 0 && (punctuation+" use using take with see at").at(words, start-1) == 0 {
				start--
			}
			add(words[start:at])
		}
	}
	if _, end := saysItExists.find(words); end >= 0 && cues("same too also as_well another similar equivalent one sibling counterpart twin").in(words[end:]) {
		add(after(end))
	}
	return targets
}

// isQuestion reports whether a task asks to see how the code works, in which "see how" and "follow" name no example.
func isQuestion(words sentence) bool {
	return cues("to_see_how to_understand to_know").in(words)
}

// exampleIn names the example that a clause starts with: by its code if it has any, or else by its first specific words.
func exampleIn(clause sentence) (target Target, found bool) {
	phrase := endsExample.until(clause)
	if head := kindsOfThing.skip(clause, 0); cues("that which").at(clause, head) > 0 { // "the method that counts the days"
		phrase = endsDescription.until(clause[head+1:])
	}
	if at := slices.IndexFunc(phrase, func(w word) bool { return w.isCode || w.isSpelledLikeCode() }); at >= 0 {
		return Target{Name: phrase[at].text, IsCode: true}, true
	}
	isDeterminer := func(w word) bool { return (determiners+" one ones").at(sentence{w}, 0) > 0 }
	specific := slices.DeleteFunc(slices.Clone(phrase), func(w word) bool { return !w.isSpecific() || isDeterminer(w) })
	if len(specific) == 0 {
		return target, false
	}
	return Target{Name: specific[:min(len(specific), 4)].String(), Clause: slices.DeleteFunc(slices.Clone(phrase), isDeterminer).String()}, true
}

// guessExamples returns every word that may name an example, if the wording hints at one. Code comes first, and then what is nearest to a hint.
func guessExamples(words sentence) (guesses []Target) {
	var hints []int
	for at := range words {
		if (hintsAtExample+" "+precedesExample+" "+followsExample).at(words, at) > 0 || isDoForWhat(words, at) {
			hints = append(hints, at)
		}
	}
	if hints == nil {
		return nil
	}
	distances := map[string]int{}
	for at, w := range words {
		if _, isKnown := distances[w.text]; isKnown || !w.isSpecific() || slices.Contains(hints, at) {
			continue
		}
		distances[w.text] = len(words)
		for _, hint := range hints {
			distances[w.text] = min(distances[w.text], max(at-hint, hint-at))
		}
		if !w.isCode && !w.isSpelledLikeCode() && !w.hasCapital() {
			distances[w.text] += len(words)
		}
		guesses = append(guesses, Target{Name: w.text, IsCode: w.isCode || w.isSpelledLikeCode()})
	}
	slices.SortStableFunc(guesses, func(a, b Target) int { return distances[a.Name] - distances[b.Name] })
	return guesses
}

// isDoForWhat finds the "what" of "do for YAML what CSV does".
func isDoForWhat(words sentence, at int) bool {
	return words[at].lower == "what" && cues("do_for").in(words[:at])
}
