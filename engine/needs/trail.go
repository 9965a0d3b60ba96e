package needs

import (
	"math"
	"slices"
	"strings"

	"ctxpan/engine/job"
	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const (
	// A name that more files than this may have is an ordinary word, and no feature.
	maxTrailFiles = 600
	// A member is followed without its owner if at most this many files have its name.
	maxMemberFiles = 25
	// A part of the name is followed instead if it is on at most this many lines, or on four times as many as the full name.
	fewLines = 60
	// One word of it is not even tried if over this many more files may have it.
	fewFiles = 60
)

// trail is where a feature shows in a repository.
type trail struct {
	name xref.Spelling // the part of its name that sets it apart
	full xref.Spelling
	hits []xref.Hits
}

// findTrail follows the first of the task's examples that exists.
func (f *Finder) findTrail() {
	for _, target := range f.job.Targets {
		name, isNamed := f.nameInClause(target.Clause)
		if !isNamed {
			name = f.usualForm(target)
		}
		found := f.trailOf(name)
		isCommonPart := len(found.full) == 1 && strings.Contains(name, " ") && len(found.hits) > maxGuessedFiles
		if found.hits == nil || !target.IsCode && (isCommonPart || !f.namesSomething(found)) {
			continue
		}
		isSure := f.job.IsPlain
		if !found.isAllOf(name) { // half of a phrase may be the name, but an identifier is all or nothing
			isSure = isSure && strings.Contains(name, " ") && 2*len(found.full) >= len(xref.SpellingOf(name))
			name = strings.Join(found.full, " ")
		}
		if isSure {
			f.addExample(name, found, false)
		} else {
			f.addTrail(name, found, asideShare)
		}
		return
	}
}

// addExample takes a trail for the job's example.
func (f *Finder) addExample(written string, found trail, isSettled bool) {
	f.settle(job.Example, written, isSettled)
	steps := f.addTrail(written, found, trailShare)
	need := &f.named[len(f.named)-1]
	need.Extras = append(need.Extras, f.companionsOf(found, steps)...)
}

// usualForm returns a plain word as the source most often has it: the feature that lets users "pin" is spelled "pinned".
func (f *Finder) usualForm(target job.Target) string {
	word := strings.ToLower(target.Name)
	files := f.sourcesThatMayHave(xref.Spelling{word})
	if target.IsCode || len(files) > maxTrailFiles {
		return target.Name
	}
	usual, most := target.Name, 0
	for _, form := range []string{target.Name, word + "d", word + "ed", word + word[len(word)-1:] + "ed"} {
		if count := countLines(f.search.Xref.Spelled(xref.SpellingOf(form), files)); count > most {
			usual, most = form, count
		}
	}
	return usual
}

func (f *Finder) sourcesThatMayHave(name xref.Spelling) []index.ID {
	return slices.DeleteFunc(f.search.Xref.MayHave(name), func(id index.ID) bool { return f.search.Files[id].Kind != kind.Source })
}

// namesSomething tells "like pinned" from "like usual": the source has the word in the name of a file or a definition, or writes it as code.
func (f *Finder) namesSomething(found trail) bool {
	return slices.ContainsFunc(found.hits, func(hits xref.Hits) bool {
		file := &f.search.Files[hits.File]
		if file.Kind != kind.Source {
			return false
		}
		isNamed := func(def syntax.Definition) bool { return def.IsSymbol() && found.isIn(def.Name) }
		isCode := func(line int) bool { return found.isCodeIn(f.search.Document(hits.File).Line(line)) }
		return found.isIn(file.Path) || slices.ContainsFunc(f.search.Outline(hits.File).Definitions, isNamed) || slices.ContainsFunc(hits.Lines, isCode)
	})
}

// codeWord finds what prose seldom has: a word in quotes, with an underscore, or with a capital after its first letter.
var codeWord = text.Pattern(`"[\w.-]+"|'[\w.-]+'|\w*_\w*|\w+[A-Z]\w*`)

func (t trail) isIn(written string) bool { return t.name.LinesIn(written) != nil }

// isAllOf reports whether the code has all of a name, and not only a part. A member counts without its owner.
func (t trail) isAllOf(written string) bool {
	if !strings.Contains(written, " ") {
		written = xref.ParseQuery(written).Name
	}
	return len(t.full) >= len(xref.SpellingOf(written))
}

func (t trail) isCodeIn(line string) bool {
	return slices.ContainsFunc(codeWord().FindAllString(line, -1), t.isIn)
}

// trailOf finds a feature by the longest run of its name's parts that the code has, and then widens that to a shorter run,
// if few more files have it. So CURLOPT_TCP_FASTOPEN also finds tcp_fastopen, but strictPort does not find every port.
func (f *Finder) trailOf(written string) (found trail) {
	if query := xref.ParseQuery(written); query.Owner != "" && !f.isFileName(written) { // most places name a member without its owner
		found = f.trailOf(query.Name)
		if len(found.hits) > 0 && len(found.hits) <= maxMemberFiles {
			return found
		}
		found = trail{}
	}
	fullLines := 0
	for _, name := range f.distinctRuns(xref.SpellingOf(written)) {
		if found.hits != nil && !strings.Contains(strings.Join(found.name, " "), strings.Join(name, " ")) {
			continue
		}
		files := slices.DeleteFunc(f.search.Xref.MayHave(name), func(id index.ID) bool { return f.trailWeight(id) == 0 })
		isCommonWord := found.hits != nil && len(name) == 1 && len(files) > 2*len(found.hits)+fewFiles
		if len(files) > maxTrailFiles || isCommonWord {
			continue
		}
		hits := f.search.Xref.Spelled(name, files)
		isInCode := slices.ContainsFunc(hits, func(h xref.Hits) bool { return f.search.Files[h.File].Kind != kind.Docs })
		switch {
		case found.hits == nil && isInCode:
			found, fullLines = trail{name, name, hits}, countLines(hits)
		case found.hits != nil:
			hits = f.inNames(hits, name, found.full)
			if countLines(hits) <= max(4*fullLines, fewLines) {
				found.name, found.hits = name, hits
			}
		}
	}
	return found
}

// inNames keeps the lines that have the full name, or its shorter run within one word of code. In prose, that run is a coincidence.
func (f *Finder) inNames(all []xref.Hits, run, full xref.Spelling) (kept []xref.Hits) {
	for _, hits := range all {
		doc, isDocs := f.search.Document(hits.File), f.search.Files[hits.File].Kind == kind.Docs
		hits.Lines = slices.DeleteFunc(hits.Lines, func(number int) bool {
			line := doc.Line(number)
			isInWord := slices.ContainsFunc(strings.Fields(line), func(word string) bool { return run.LinesIn(word) != nil })
			return full.LinesIn(line) == nil && (isDocs || !isInWord)
		})
		if len(hits.Lines) > 0 {
			kept = append(kept, hits)
		}
	}
	return kept
}

func countLines(all []xref.Hits) (count int) {
	for _, hits := range all {
		count += len(hits.Lines)
	}
	return count
}

// distinctRuns lists the runs of a name's parts, the longest first, that have a part which the rest of the task lacks.
// The parts that the new feature shares with its example say nothing of the example.
func (f *Finder) distinctRuns(parts xref.Spelling) (runs []xref.Spelling) {
	said := xref.SpellingOf(f.search.Task.Headline + " " + f.search.Task.Prose)
	count := func(list xref.Spelling, part string) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other != part }))
	}
	least := math.MaxInt
	for _, part := range parts {
		least = min(least, count(said, part)-count(parts, part))
	}
	isDistinct := func(part string) bool {
		return count(said, part)-count(parts, part) <= max(least, 0) && (len(parts) == 1 || !task.IsCommon(part))
	}
	parts = parts[:min(len(parts), 8)]
	for length := len(parts); length > 0; length-- {
		for start := len(parts) - length; start >= 0; start-- {
			end := start + length
			cutsNumber := isNumber(parts[start]) || end < len(parts) && isNumber(parts[end]) // "http" is not "http2"
			if run := parts[start:end]; length == len(parts) || !cutsNumber && slices.ContainsFunc(run, isDistinct) {
				runs = append(runs, run)
				runs = append(runs, singular(run)...)
			}
		}
	}
	return runs
}

// singular returns a run without its plural ending, if it has one: with_thread_names sets display_thread_name.
// One word alone keeps its ending, since "news" and "https" are no plurals.
func singular(run xref.Spelling) []xref.Spelling {
	last, isPlural := strings.CutSuffix(run[len(run)-1], "s")
	if !isPlural || len(run) == 1 || len(last) < 3 || strings.HasSuffix(last, "s") {
		return nil
	}
	return []xref.Spelling{append(slices.Clone(run[:len(run)-1]), last)}
}

func isNumber(part string) bool { return '0' <= part[0] && part[0] <= '9' }

// What a step of a trail is worth in each kind of file. A generated file is worth nothing, since its source has the name too.
var trailWeights = [kind.Count]float64{kind.Source: 1, kind.Build: 0.8, kind.Docs: 0.6, kind.Data: 0.5, kind.Test: 0.5, kind.CI: 0.4, kind.Vendored: 0.4, kind.Example: 0.3}

// A new feature changes nothing that these say.
var mereRecord = text.Pattern(`(?i)(?:^|/)(?:change(?:log|s)|news|licen[cs]e|copying|history|release[-_]?notes|releases)(?:[^/]*$|/)`)

func (f *Finder) trailWeight(id index.ID) float64 {
	file := &f.search.Files[id]
	if !f.search.Eligible(id) || file.Kind != kind.Source && mereRecord().MatchString(file.Path) {
		return 0
	}
	return trailWeights[file.Kind]
}
