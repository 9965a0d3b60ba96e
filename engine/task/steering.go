package task

import (
	"slices"
	"strings"
	"sync"

	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// This file tells a new task from what is said about work that is under way.

// shopTalk holds the stems of the words with which any program, and any work on one, is discussed.
var shopTalk = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range text.Set(`
		alias annotation api argument array assert assertion block bool boolean branch call caller case class code comment condition config
		configuration configurable constant constructor default definition dependency docstring else endpoint enum exception expression field file flag folder
		function global handler header helper hint import int interface internal key library line list lock log logged logging logic loop map
		message method module mutex name nil null number object option output input package parameter pointer private property public request response
		result return setting signature site slice statement string struct timeout type user value variable warning warn wrapper data

		backend frontend server client page button database build changelog check ci commit compile compiler coverage debug diff doc docs
		documentation example lint linter format formatting main master merge patch pr production readme rebase regression release
		squash suite test todo version app program project script

		apply break broke broken catch change clean copy crash delete drop duplicate duplicated edit explain extract fail failure forget forgot
		handle happen implement improve inline introduce leave match mention miss missing move pass pick print read remain remind remove rename replace
		rewrite reword run simplify skip split throw touch update work wrap finish
		ask call find found give gave go keep kept make made mean meant need say said take took tell told think thought try want write wrote written

		approach answer behavior behaviour cause description detail edge error idea issue mistake order part place plan point problem question
		reason solution step suggestion summary way everything everywhere nothing stuff rest
		one two three four five first second third last next previous original old top bottom end side
		bad bare big clear clearer complex complicated confusing easy empty false true fast faster friendly large long misleading negative
		positive plain readable right safe short simple simpler slow slower small ugly wrong minute hour`) {
		stems[terms.Stem(word)] = true
	}
	return stems
})

// IsContent reports whether the term is a word of the task's own that says something, if only about programs in general.
func (t Term) IsContent() bool { return !t.Common && !t.Compound && !t.IsRelated }

// IsSubject reports whether the term could say what a task is about, since people do not use it of any program.
func (t Term) IsSubject() bool {
	word := strings.ToLower(t.Word)
	isNumber := strings.Trim(word, "0123456789") == ""
	return t.IsContent() && !t.IsChore() && !t.IsVague() && !smallTalk[word] && !shopTalk()[t.Text] && !isNumber
}

var (
	// reply is how an answer to the agent's last turn opens.
	reply = text.Pattern(`^(?:ok(?:ay)?|y(?:es|eah|ep|up)|no(?:pe|t)?|sure|fine|good|great|nice|cool|perfect|awesome|excellent|lgtm|thanks?|` +
		`right|alright|agreed|wrong|hm+|wait|stop|actually|and|but|also|then|now|don['’]?t|do not|please (?:don['’]?t|do not|stop))\b`)
	// pointer is a word that needs an earlier turn to make sense.
	pointer = text.Pattern(`\b(?:it|that|this|those|these|them|there|same|other|again|still|instead|earlier|above|previous|as well|you|your)\b|\btoo\W*$`)
	// politeness has such words, and points at nothing.
	politeness = text.Pattern(`\b(?:(?:can|could|would|will) you|(?:is|are) there|there(?:['’]s| is| are)|this (?:repo|repository|project|codebase))\b`)
	// turn is how people say that they have moved on.
	turn = text.Pattern(`\b(?:unrelated|separately|(?:next|new|different|another) (?:one|task|bug|issue|problem|thing|topic|question|feature)):?|\bnext:`)
)

// RefersBack reports whether the task is worded as a reply to earlier turns.
func (t *Task) RefersBack() bool {
	wording := strings.ToLower(t.Headline)
	if turn().MatchString(wording) && strings.ContainsAny(wording, ":,") {
		return false
	}
	return reply().MatchString(wording) || pointer().MatchString(politeness().ReplaceAllString(wording, ""))
}

// OnlySteers reports whether the wording alone shows that the task names nothing new.
func (t *Task) OnlySteers() bool {
	namesCode := len(t.Mentions) > 0 || t.IsName() || slices.ContainsFunc(t.Names, func(name Name) bool { return name.IsCode })
	return len(t.Terms) == 0 || !namesCode && t.RefersBack() && !slices.ContainsFunc(t.Terms, Term.IsSubject)
}
