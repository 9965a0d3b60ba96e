package job

const (
	asksForFlow cues = "walk_me walk_through walkthrough take_me step_me_through step_through talk_me_through trace_how trace_the trace_a trace_an trace_what trace_that trace_it " +
		"follow_a follow_an follow_the follow_it follow_that end_to_end end-to-end all_the_way step_by_step call_path call_chain call_graph call_flow call_sequence call_stack_from " +
		"path_from path_of path_does the_path_? the_path_. journey lifecycle life_cycle life_of flow_of flow_from flow_for flow_, flow_: control_flow data_flow round_trip_please " +
		"what_happens what_exactly_happens what_actually_happens what_runs what_code_runs chain_of_calls sequence_of_calls in_between steps_between which_stages which_steps " +
		"the_steps the_hops its_way_from the_way_from the_chain starting_at starting_from code_path pass_through passes_through me_the_path me_the_route the_route_from " +
		"under_the_hood behind_the_scenes what_goes_on which_code_runs"
	asksHow cues = "how where what which show explain"
	travels cues = "get_from gets_from go_from goes_from get_to gets_to reach reaches end_up ends_up make_it makes_it make_its_way makes_its_way " +
		"travel* flow flows turn_into turns_into turned_into become becomes lead_to leads_to arrive* land lands between takes carries " +
		"go_through goes_through went_through turns_that turns_it turns_a turns_the turns_my get_into gets_into get_turned gets_turned wind_up winds_up propagat* get_routed gets_routed"
	// "How is a token checked" asks for the steps, but "how do I check a token" and "how is it defined" do not.
	asksHowItWorks cues = "how_does how_is how_are how_do how_did explain_how show_how show_me_how understand_how describe_how see_how"
	asksHowTo      cues = "how_do_i how_do_you how_do_we_add how_does_one configured defined declared named spelled structured organised organized"
	arrows         cues = "-> => →"
	fixes          cues = "fix* add* implement* remov* refactor* improv* updat* renam*"
)

// isFlow reports whether a task asks how control or data gets somewhere.
func isFlow(words sentence) bool {
	if fixes.at(words, 0) > 0 {
		return false
	}
	return asksForFlow.in(words) || opensWithTrace(words) || asksHowItTravels(words) || hasSeveralArrows(words)
}

// opensWithTrace tells the order "trace a login" from the scope in "trace: fix spans".
func opensWithTrace(words sentence) bool {
	return cues("trace follow").at(words, 0) > 0 && punctuation.at(words, 1) == 0
}

func hasSeveralArrows(words sentence) bool {
	_, end := arrows.find(words)
	return end >= 0 && arrows.in(words[end:])
}

// mayBeFlow reports whether a task that asks for no change is best answered by a flow: it asks how something works, or only names two ends.
func mayBeFlow(words sentence) bool {
	return asksHowItWorks.in(words) && !asksHowTo.in(words) || hasTwoEnds(words)
}

// hasTwoEnds finds "upload form -> stored file" and "an upload, from the form to the disk".
func hasTwoEnds(words sentence) bool {
	const shortest, longest = 4, 24 // words
	from, _ := cues("from").find(words)
	opensClause := from == 0 || from > 0 && punctuation.at(words, from-1) > 0
	_, afterArrow := arrows.find(words)
	pointsToPhrase := afterArrow > 0 && afterArrow < len(words)-1
	isBrief := len(words) >= shortest && len(words) <= longest
	return isBrief && (pointsToPhrase || cues("through_to down_to").in(words) || opensClause && cues("to until").in(words[from:]))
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

// framing returns the words of the cues that ask for a flow.
func framing(words sentence) (found []string) {
	const asking cues = "walk_me walk_through take_me trace_how trace_the trace_a trace_an end_to_end step_by_step what_happens get_from gets_from get_to gets_to go_from goes_from " +
		"end_up ends_up make_its_way makes_its_way its_way in_between steps_in_between call_chain chain_of_calls the_chain code_path path_from me_the_path the_steps all_the_way"
	for at := range words {
		for _, w := range words[at : at+asking.at(words, at)] {
			found = append(found, w.text)
		}
	}
	if opensWithTrace(words) {
		found = append(found, words[0].text)
	}
	return found
}
