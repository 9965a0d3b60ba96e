package agent

import (
	"path"
	"slices"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// This file decides whether a prompt that asked for no brief should get one.
// Someone who asks for a pack wants the best there is, but most of what people say to an agent is no such request.

const (
	anchoringFiles = 5
	fewSubjects    = 2

	// A subject word that a file has is worth a point. These are the other points.
	namingPoints   = 1   // more, if the file is named after it
	shopTalkPoints = 0.5 // for a word that is said of any program, in a prompt that is no reply

	pointsForTask  = 2
	pointsForReply = 3
)

// pointsNeeded is higher for a prompt that is worded as a reply, whose words mostly come from earlier turns.
func pointsNeeded(t *task.Task) float64 {
	if t.RefersBack() {
		return pointsForReply
	}
	return pointsForTask
}

// isAboutCode reports whether the task points at the best files, and does not merely share a word with them.
func isAboutCode(r *retrieve.Retrieval) bool {
	t := r.Search.Task
	if t.IsName() || slices.ContainsFunc(t.Names, func(name task.Name) bool { return name.IsCode && r.Search.Defines(name.Text) }) {
		return true
	}
	subjects := 0
	for _, term := range task.Parse(r.Result.Task, nil, nil).Terms { // as it was said: a respelling can make a subject of any word
		if term.IsSubject() {
			subjects++
		}
	}
	isReply := t.RefersBack()
	if !isReply && subjects > 0 && r.Search.StandsOutByMeaning() {
		return true
	}
	return slices.ContainsFunc(r.Ranking.Files[:min(len(r.Ranking.Files), anchoringFiles)], func(c *rank.Candidate) bool {
		matched, points := pointsOf(r, c, isReply, subjects)
		hasEnoughOfTask := min(subjects, matched) > 0 && (t.Long || 3*matched >= subjects)
		return isMentioned(t, r.Search.Files[c.File].Path) || hasEnoughOfTask && points >= pointsNeeded(t)
	})
}

func isMentioned(t *task.Task, name string) bool {
	base := task.PathKey(strings.ToLower(path.Base(name)))
	return slices.ContainsFunc(t.Mentions, func(m task.Mention) bool { return strings.EqualFold(path.Base(m.Path), base) })
}

// pointsOf returns how many of the task's subject words a file has, and the points for all its words.
// A terse task has little else to go by, so there a definition counts as the path does.
func pointsOf(r *retrieve.Retrieval, c *rank.Candidate, isReply bool, subjects int) (matched int, points float64) {
	isTerse := !isReply && subjects <= fewSubjects
	name := strings.ToLower(r.Search.Files[c.File].Path)
	inDefinitions := func(word string) bool {
		return slices.ContainsFunc(r.Search.Postings(lexical.Names, terms.Stem(word)), func(p index.Posting) bool { return p.File == c.File })
	}
	for at, term := range r.Search.Task.Terms {
		inPath := strings.Contains(name, strings.ToLower(term.Word)) || strings.Contains(name, term.Text)
		switch {
		case !inPath && !r.Search.Has(c, at):
		case term.IsSubject():
			matched++
			points++
			if inPath || isTerse && (inDefinitions(term.Word) || slices.ContainsFunc(task.Synonyms(term.Word), inDefinitions)) {
				points += namingPoints
			}
		case !isReply && term.IsContent() && !term.IsChore() && !term.IsVague():
			points += shopTalkPoints
		}
	}
	return matched, points
}
