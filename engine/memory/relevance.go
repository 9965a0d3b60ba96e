package memory

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/engine/task"
	"ctxpan/index/portable"
	"ctxpan/index/terms"
)

// A word of the task in a note's text is evidence of 1, if no other note has it and the best files are named after it. These are relative to that.
const (
	subjectWeight  = 0.6  // no such file is named after it
	areaWeight     = 0.35 // it is the name of a large part of the project
	pastedWeight   = 0.5  // it is only part of an identifier, or only in pasted code or a trace
	headingWeight  = 0.7  // the word is only in a heading above the note
	shopTalkWeight = 0.15 // the word is said of any program, such as "fix" or "error"
	fileWeight     = 1.5  // the note names one of the task's files, or its front matter covers one
	folderWeight   = 0.5  // it names a small folder that the best of them are in
	// A record is about one thing. If its title lacks the task's words, those in its text are mostly there by chance.
	otherRecordWeight = 0.3
	titleWeight       = 0.5 // and if its title has one, that is added
	// An alternative that was turned down says less than the decision does.
	asideWeight = 0.6

	// A note at the usual margin of meaning gains nothing. A closer one gains, and one that is further away loses.
	usualMargin, marginWeight      = 0.25, 4.0
	maxMeaningGain, maxMeaningLoss = 1.5, 0.5

	// A note that is longer than this has more words by chance.
	usualNoteBytes = 300
	// The idf counts this many notes more than there are. Otherwise, among few notes, any word that several share would look common.
	priorNotes = 1000
	// A folder or a word that covers more paths than this says little of any one task.
	fewPaths = 25
)

// scoreRelevance sets each note's relevance by the task's words that it has, the task's files that it names, and its meaning.
func scoreRelevance(notes []Note, q Query) {
	wanted := slices.DeleteFunc(slices.Clone(q.Task.Terms), func(term task.Term) bool { return term.Common || term.IsRelated })
	evidence, possible := q.wordEvidence(notes, wanted)
	for i := range notes {
		evidence[i] += q.pathEvidence(&notes[i])
	}
	if q.Margins != nil {
		addMeaning(notes, evidence, q.Margins)
	}
	// This much evidence gives a relevance of 0.5: under one word for a one-word task, about two for most, and more for a pasted report.
	half := max(min(0.7*possible, 1.2+float64(0.07*possible)), 0.4)
	for i := range notes {
		note := &notes[i]
		sum := note.discounted(evidence[i])
		if slices.ContainsFunc(note.Globs, func(pattern string) bool { return covers(pattern, q.Files) }) {
			sum = max(sum, 0) + fileWeight
		}
		if sum > 0 && note.File.Kind != Build {
			note.Relevance = sum * sum / (float64(sum*sum) + float64(half*half))
		}
	}
}

// weights returns what each of the wanted terms is worth. The matcher finds them.
func (q Query) weights(wanted []task.Term, matcher *terms.Matcher) []float64 {
	namesFile := make([]bool, len(wanted))
	for _, name := range q.Leading {
		matcher.Each(path.Base(path.Dir(name))+" "+path.Base(name), func(term int32) { namesFile[term] = true })
	}
	inPaths := make([]int, len(wanted))
	for _, name := range q.Paths {
		matcher.Each(path.Dir(name), func(term int32) { inPaths[term]++ })
	}
	weights := make([]float64, len(wanted))
	for i, term := range wanted {
		switch {
		case !term.IsSubject() && !term.Compound:
			weights[i] = shopTalkWeight
		case inPaths[i] > fewPaths:
			weights[i] = areaWeight
		case namesFile[i] || term.Compound:
			weights[i] = 1
		default:
			weights[i] = subjectWeight
		}
		_, isWholeWord := q.Task.Named(term.Word)
		if !isWholeWord || term.In(task.Headline)+term.In(task.Prose) == 0 {
			weights[i] *= pastedWeight
		}
	}
	return weights
}

// wordEvidence weighs the wanted words in each note, the rare ones most. It also returns what all of them together would give.
func (q Query) wordEvidence(notes []Note, wanted []task.Term) (evidence []float64, possible float64) {
	stems := make([]string, len(wanted))
	for i, term := range wanted {
		stems[i] = term.Text
	}
	matcher := terms.NewVocabulary(stems).Matcher()
	weights := q.weights(wanted, matcher)
	for _, weight := range weights {
		possible += weight
	}
	found, docFreqs := make([]map[int32]float64, len(notes)), make([]float64, len(wanted))
	for i := range notes {
		found[i] = map[int32]float64{}
		matcher.Each(notes[i].Context(), func(term int32) { found[i][term] = headingWeight })
		matcher.Each(notes[i].Text(), func(term int32) { found[i][term] = 1 })
		for term := range found[i] {
			docFreqs[term]++
		}
	}
	evidence = make([]float64, len(notes))
	count := float64(len(notes) + priorNotes)
	for i := range notes {
		note := &notes[i]
		for _, term := range slices.Sorted(maps.Keys(found[i])) { // in order, so that the sum is always the same
			evidence[i] += found[i][term] * weights[term] * portable.Log(1+count/docFreqs[term]) / portable.Log(1+count)
			if wanted[term].IsSubject() {
				note.Subjects++
			}
		}
		matcher.Each(note.title(), func(term int32) { note.isOnTopic = note.isOnTopic || wanted[term].IsSubject() })
	}
	return evidence, possible
}

// title is the name and the first heading of the note's file.
func (n *Note) title() string {
	heading, _, _ := strings.Cut(n.Context(), "\n")
	return path.Base(n.File.Path) + " " + heading
}

// discounted weighs the evidence for a note by how easily it could have come about by chance.
func (n *Note) discounted(evidence float64) float64 {
	const manySubjects = 3
	evidence *= min(1, math.Sqrt(usualNoteBytes/float64(len(n.Text()))))
	if !n.File.IsRecord() || evidence <= 0 {
		return evidence
	}
	if hasAny(strings.ToLower(n.Context()), "# alternatives", "# considered", "# references", "# links") {
		evidence *= asideWeight
	}
	switch {
	case n.isOnTopic:
		return evidence + titleWeight
	case n.Subjects >= manySubjects:
		return evidence
	}
	return evidence * otherRecordWeight
}

func covers(pattern string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return glob.Matches([]string{pattern}, name) })
}

// pathEvidence weighs the paths in a note's text. One that covers much of the project says nothing of this task.
func (q Query) pathEvidence(note *Note) float64 {
	evidence := 0.0
	for _, pattern := range pathsIn(note.Text()) {
		if !covers(pattern, q.Leading) {
			continue
		}
		covered := 0
		for _, name := range q.Paths {
			if glob.Matches([]string{pattern}, name) {
				covered++
			}
		}
		if covered <= 1 {
			return fileWeight
		}
		if covered <= fewPaths {
			evidence = folderWeight
		}
	}
	return evidence
}

func addMeaning(notes []Note, evidence []float64, marginsOf func([]*Note) []float32) {
	order := make([]int, len(notes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(evidence[b], evidence[a]) })
	likeliest := make([]*Note, len(notes))
	for i, at := range order {
		likeliest[i] = &notes[at]
	}
	for i, margin := range marginsOf(likeliest) {
		if gain := marginWeight * (float64(margin) - usualMargin); !math.IsNaN(gain) {
			evidence[order[i]] += min(max(gain, -maxMeaningLoss), maxMeaningGain)
		}
	}
}
