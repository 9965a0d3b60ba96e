package job

import (
	"slices"
	"strings"
)

const (
	// These ask for every use, wherever in the task the name stands.
	asksForUses cues = "renam* who_calls who_uses who_is_calling who_is_using who_s_calling who_s_using who_depends who_reads who_else who_still " +
		"what_calls what_uses what_depends what_else_uses what_else_calls what_still_uses what_breaks what_would_break what_will_break " +
		"callers call_site* callsite* call-site* usages all_uses all_references all_calls every_use every_call every_caller every_reference " +
		"occurrences every_place all_places all_the_places blast_radius " +
		"code_is_affected be_affected still_needed each_usage every_usage each_caller each_call wherever_it_s_called wherever_it_is_called wherever_it_s_used " +
		"anyone_still anything_still anybody_still still_used still_called still_referenced used_anywhere called_anywhere " +
		"better_name bad_name misnamed be_named be_renamed dead_code " +
		"whatever_calls whatever_uses whoever_calls fix_imports fix_the_imports update_imports update_the_imports"
	// These may do so too.
	hintsAtUses cues = "signature return_type usage_of uses_of users_of references_to refs_to calls_to calls_of caller everywhere " +
		"new_name be_called call_it relying_on relies_on rely_on that_calls that_call that_invokes that_uses"
	changesParameters cues = "add adding remove removing drop pass thread give change swap reorder new extra needs take takes accept accepts make"

	// "Where is X used", "which files call X".
	asksWhere cues = "where which"
	beingUsed cues = "used called referenced invoked read consumed use call calls uses reference imported import"

	// These change every use too, if the name is the verb's object, as in "remove fetchAll".
	changesObject cues = "remov* delet* drop dropping get_rid_of rip_out kill retire deprecat* inlin* move moving relocate replac* swap " +
		"pull extract hoist unexport export stop_using migrate_off migrate_away_from phase_out"
	// "Make X async", "X should return an error".
	changesForm cues = "async asynchronous private public internal static generic fallible a_method a_property a_function " +
		"return returns take takes accept accepts"
	parameters cues = "argument* arg args param params parameter* kwarg*"

	describers cues = "unused deprecated legacy obsolete dead private public internal static global helper function func fn method class struct type " +
		"interface trait constant const variable field property macro hook enum module component option setting"
	afterName  cues = "to into with from and or in out entirely completely altogether since because as so now it"
	beforeName cues = "of to from for on calls uses calling using is are renam* does"
	beforeNew  cues = "to into as with by -> → called named it"
)

// findNames returns the words that may be the name whose uses a task needs, the likeliest first.
// It also reports whether the wording leaves no doubt that its uses are what the task is about.
func findNames(words sentence) (targets []Target, isPlain bool) {
	if asksOutright(words) {
		return rankNames(words), true
	}
	if isRenaming(words) {
		return []Target{targetAt(words, 0)}, true
	}
	if start, end := parameters.find(words); start > 0 && changesParameters.in(words[:start]) {
		if targets := changedFunction(words, end); targets != nil {
			return targets, true
		}
	}
	if _, end := changesObject.find(words); end >= 0 {
		at := (determiners + " " + describers).skip(words, end)
		if isObject(words, at) {
			return []Target{targetAt(words, at)}, end <= 4 && !hasOtherSubject(words[at+1:])
		}
	}
	if _, end := hintsAtUses.find(words); end >= 0 {
		return hinted(words, end)
	}
	for at, w := range words {
		next := cues("should must needs_to has_to to so_it so_that_it now also be into").skip(words, at+1)
		isOrder := next > at+1 || cues("make change turn convert have let").in(words[:at])
		if w.isCode && isOrder && changesForm.at(words, next) > 0 {
			return []Target{targetAt(words, at)}, false
		}
	}
	return nil, false
}

// asksOutright reports whether a task asks for uses in so many words.
func asksOutright(words sentence) bool {
	return asksForUses.in(words) || asksWhere.in(words) && endsClause(words, beingUsed)
}

// isRenaming finds "old_name -> new_name". With a phrase after the arrow, it is a flow.
func isRenaming(words sentence) bool {
	if len(words) < 3 || !words[0].isCode || arrows.at(words, 1) == 0 || arrows.in(words[2:]) {
		return false
	}
	return len(words) == 3 || !words[3].isSpecific() && !asksForFlow.in(words) || cues("everywhere across throughout").at(words, 3) > 0
}

// hinted reads a cue that has other meanings too. It is plain only with the name right after it, as in "the signature of render".
func hinted(words sentence, afterCue int) (targets []Target, isPlain bool) {
	at := (determiners + " " + describers + " of for to").skip(words, afterCue)
	if at < len(words) && (words[at].isCode || isObject(words, at)) {
		return []Target{targetAt(words, at)}, true
	}
	return slices.DeleteFunc(rankNames(words), func(target Target) bool { return !target.IsCode }), false
}

// hasOtherSubject tells "remove retries from the mailer", where the rest says what to work on, from "remove sendAll, it is unused".
func hasOtherSubject(rest sentence) bool {
	if _, end := cues("from in on with by where when").find(rest); end >= 0 {
		at := determiners.skip(rest, end)
		return at < len(rest) && rest[at].isSpecific() && cues("codebase code repo repository project tree").at(rest, at) == 0
	}
	return false
}

// endsClause reports whether a cue stands just before a name in code, or at the end of a clause.
func endsClause(words sentence, c cues) bool {
	for at := range words {
		next := cues("from in at anywhere the").skip(words, at+1)
		if c.at(words, at) > 0 && (next == len(words) || words[next].isCode || punctuation.at(words, next) > 0) {
			return true
		}
	}
	return false
}

// isObject tells "remove fetchAll" and "remove the parse helper" from "remove trailing spaces".
func isObject(words sentence, at int) bool {
	if at >= len(words) || !words[at].isSpecific() {
		return false
	}
	next := at + 1
	isLast := next == len(words) || (punctuation+" "+afterName).at(words, next) > 0
	return isLast || describers.at(words, next) > 0 || words[at].isCode && !words[next].isSpecific()
}

// changedFunction returns the function that a task gives or takes a parameter: "fetch needs a new argument", "add a timeout argument to fetch".
func changedFunction(words sentence, afterParameter int) []Target {
	subject := slices.IndexFunc(words[:afterParameter], func(w word) bool { return w.isCode })
	if subject >= 0 && !cues("add* remov* drop* pass* thread*").in(words[:subject]) {
		return []Target{targetAt(words, subject)}
	}
	if _, end := cues("to from of on in into for through").find(words[afterParameter:]); end >= 0 {
		at := (determiners + " " + describers).skip(words, afterParameter+end)
		if isObject(words, at) {
			return []Target{targetAt(words, at)}
		}
	}
	return nil
}

// rankNames orders the words of a task by how likely each is the name: code before plain words, and the old name before the new.
func rankNames(words sentence) (targets []Target) {
	scores := map[string]int{}
	for at, w := range words {
		before := at - 1
		for before > 0 && (determiners+" "+describers).at(words, before) > 0 {
			before--
		}
		isInSlot := beforeName.at(words, before) > 0 || changesObject.at(words, before) > 0 || describers.at(words, at+1) > 0
		isWording := (asksForUses+" "+hintsAtUses+" "+describers+" "+parameters+" "+beingUsed).at(words, at) > 0
		if _, isKnown := scores[w.text]; isKnown || !w.isSpecific() || isWording || !w.isCode && !isInSlot {
			continue
		}
		score := 0
		if w.isCode {
			score += 2
		}
		if isInSlot {
			score++
		}
		if targets != nil && beforeNew.at(words, at-1) > 0 && cues("renam* replac*").in(words[:at]) || parameters.at(words, at+1) > 0 {
			score -= 3
		}
		scores[w.text] = score
		targets = append(targets, targetAt(words, at))
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return scores[b.Name] - scores[a.Name] })
	return targets
}

// targetAt returns the name at a position, with those that "and" or commas join to it.
func targetAt(words sentence, at int) Target {
	target := Target{Name: words[at].text, IsCode: words[at].isCode}
	for {
		next := cues(", and or").skip(words, at+1)
		if next == at+1 || next >= len(words) || !words[next].isCode {
			return target
		}
		target.Also = append(target.Also, words[next].text)
		at = next
	}
}

// isAboutUses reports whether a clause only spells out a job on a name, as "update all callers" does.
func isAboutUses(clause string, target Target) bool {
	followUps := cues("test* spec* doc* readme import* call* it them accordingly")
	return strings.Contains(clause, target.Name) || (asksForUses + " " + hintsAtUses + " " + describers + " " + followUps).in(split(clause))
}
