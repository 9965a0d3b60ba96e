// Package job recognises from a task's wording what kind of work it asks for, since each kind needs other code.
package job

import (
	"slices"
	"strings"

	"ctxpan/engine/intent"
	"ctxpan/engine/task"
	"ctxpan/index/text"
)

// Kind is a kind of job.
type Kind string

// The kinds.
const (
	Change   Kind = "change"   // fix or change something
	Question Kind = "question" // understand something
	Uses     Kind = "uses"     // rename or remove a name, change its signature, or find its callers
	Example  Kind = "example"  // add something like what exists
	Flow     Kind = "flow"     // follow calls from one place to another
	Review   Kind = "review"
)

// Job is what a task's wording says of the work. Whether its names exist is for the index to tell.
type Job struct {
	Kind Kind
	// Usual is the kind to fall back on if the names of Uses or Example prove not to exist.
	Usual Kind
	// For Uses, the words that may be the name, the likeliest first. For Example, those that may name the example.
	Targets []Target
	// IsPlain says that the wording leaves no doubt of the kind.
	IsPlain   bool
	Guesses   []Target // words that may name an example, where the wording only hints at one
	Mentioned []Target // every name in code, whatever the wording
	AddsNew   bool     // it asks for something that does not exist yet
	Framing   []string // the words that only ask for a flow or for something new, and so are not to be searched for
	Parts     []string // the clauses of a task that asks for several things
}

// Target is a name that a job may be about.
type Target struct {
	Name   string   // as written, such as "Cart.total" or "gh repo unarchive"
	IsCode bool     // it is spelled or marked as code, so it is no ordinary word
	Also   []string // names that the task lists together with it
	Clause string   // all the words of an example that is given in plain words
}

// Recognise reads a task. Of a long one it reads only the headline, where the request is.
func Recognise(t *task.Task, purpose intent.Intent) Job {
	wording := t.Headline
	if !t.Long {
		wording += " " + t.Prose
	}
	wording = strings.Join(strings.Fields(text.Clip(wording, maxWordingBytes)), " ")
	job := Job{Kind: usual(t, purpose), Usual: usual(t, purpose)}
	if job.Kind == Review {
		return job
	}
	words := split(wording)
	job.Parts = findParts(wording)
	job.AddsNew = addsNew.in(words)
	for _, w := range words {
		if w.isCode {
			job.Mentioned = append(job.Mentioned, Target{Name: w.text, IsCode: true})
		}
	}
	examples := findExamples(words)
	names, isPlainUses := findNames(words)
	isPlainFlow := isFlow(words)
	switch {
	case examples != nil:
		job.Kind, job.Targets, job.IsPlain = Example, examples, !t.Long
		job.Framing = asksForNew.opening(words)
	case len(names) > 0 && (!isPlainFlow || asksOutright(words)):
		job.Kind, job.Targets, job.IsPlain = Uses, names, isPlainUses && !t.Long
		job.Parts = slices.DeleteFunc(job.Parts, func(part string) bool { return isAboutUses(part, names[0]) })
	case isPlainFlow || !t.Long && purpose.Name == intent.Explain && mayBeFlow(words):
		job.Kind, job.IsPlain, job.Parts = Flow, isPlainFlow, nil
		job.Framing = framing(words)
	}
	if !t.Long && (job.Kind == Example || job.Kind == Change) {
		job.Guesses = guessExamples(words)
	}
	return job
}

const (
	maxWordingBytes      = 600
	addsNew         cues = "add adding new introduc* implement creat* another sibling feat d_like would_like teach counterpart i_want i_need we_need"
)

// usual returns the kind of job that an intent stands for, where the wording says no more.
func usual(t *task.Task, purpose intent.Intent) Kind {
	switch {
	case purpose.Name == intent.Review:
		return Review
	case intent.RouteOf(t) == intent.LookUp || purpose.Name == intent.Plan || purpose.Name == intent.Explain && purpose.Confidence >= 0.5:
		return Question
	}
	return Change
}
