package job

const (
	asksForFlow cues = "walk_me_through walk_through walkthrough take_me_through step_me_through step_through talk_me_through trace_how trace_the trace_a trace_an trace_what " +
		"follow_a follow_an follow_the end_to_end end-to-end all_the_way step_by_step call_path call_chain call_graph call_flow code_path_from code_path_for " +
		"path_from path_of path_does journey lifecycle life_cycle life_of flow_of flow_from flow_for control_flow data_flow " +
		"what_happens what_exactly_happens what_actually_happens what_runs chain_of_calls sequence_of_calls steps_in_between steps_between which_stages which_steps its_way_from the_way_from " +
		"the_chain starting_at starting_from code_path"
	asksHow cues = "how where what which show explain"
	travels cues = "get_from gets_from go_from goes_from get_to gets_to reach reaches end_up ends_up make_it makes_it make_its_way makes_its_way " +
		"travel* flow flows turn_into turns_into turned_into become becomes lead_to leads_to arrive* land lands between"
	towards cues = "to into until till reach reaches become becomes end_up ends_up and"
	fixes   cues = "fix* add* implement* remov* refactor* improv* updat*"
)

// findFlow reports whether a task asks how control or data gets somewhere, and returns its words for the two ends.
func findFlow(words sentence) (from, to string, isFlow bool) {
	isAsked := asksForFlow.in(words) || cues("trace follow").at(words, 0) > 0 || asksHowItTravels(words)
	if !isAsked || fixes.at(words, 0) > 0 {
		return "", "", false
	}
	start := 0
	if _, end := cues("from between starting_at").find(words); end >= 0 {
		start = end
	}
	rest := words[start:]
	for at := 1; at < len(rest); at++ {
		isIdiom := asksForFlow.at(rest, at-1) > 0 || rest[at].lower == "and" && !cues("between").in(words)
		if length := towards.at(rest, at); length > 0 && !isIdiom {
			return specificWords(rest[:at]), specificWords(rest[at+length:]), true
		}
	}
	return specificWords(rest), "", true
}

// asksHowItTravels finds "how does ... end up in", at the start of any clause.
func asksHowItTravels(words sentence) bool {
	for at := range words {
		startsClause := at < 4 || punctuation.at(words, at-1) > 0
		if startsClause && asksHow.at(words, at) > 0 && travels.in(words[at:]) {
			return true
		}
	}
	return false
}

// specificWords leaves out the words that only ask the question.
func specificWords(words sentence) string {
	var kept sentence
	for at := 0; at < len(words); at++ {
		if length := (asksForFlow + " " + travels).at(words, at); length > 0 {
			at += length - 1
		} else if words[at].isSpecific() {
			kept = append(kept, words[at])
		}
	}
	return kept.String()
}

// framing returns the words of the cues that ask for a flow.
func framing(words sentence) (found []string) {
	const asking cues = "walk_me walk_through trace_how trace_the trace_a trace_an end_to_end step_by_step what_happens get_from gets_from get_to gets_to go_from goes_from " +
		"end_up ends_up make_its_way makes_its_way its_way steps_in_between"
	for at := range words {
		for _, w := range words[at : at+asking.at(words, at)] {
			found = append(found, w.text)
		}
	}
	return found
}
