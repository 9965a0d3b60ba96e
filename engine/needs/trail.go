package needs

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/job"
	"ctxpan/engine/pack"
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
	// A trail has at most this many places. The others are mostly repeats.
	maxTrailPlaces = 250
	// A lighter step is on offer, but the job can do without it.
	minStepWeight = 0.25
	// A part of the name is followed instead if it is on at most this many lines, or on four times as many as the full name.
	fewLines = 60
	// One word of it is not even tried if over this many more files may have it.
	fewFiles = 60
	// A definition that is named after the example is shown up to this many lines, and then whole if there is room.
	namesakeLines = 25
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
	files := slices.DeleteFunc(f.search.Xref.MayHave(xref.Spelling{word}), func(id index.ID) bool { return f.search.Files[id].Kind != kind.Source })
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

// step is a place on a trail, and how much it matters.
type step struct {
	pack.Place
	file   index.ID
	weight float64
}

// addTrail makes a need of the most important steps, and returns them all. Each file's first step comes before any file's later ones.
func (f *Finder) addTrail(written string, found trail, share float64) (steps []step) {
	peers := map[string]int{}
	for _, hits := range f.byWeight(found) {
		weight := f.fileWeight(hits, found)
		// Translations, migrations and tests come in large groups, so each further one counts for less.
		if file := &f.search.Files[hits.File]; file.Kind != kind.Source || isOnlyData(f.search.Outline(hits.File)) {
			group := file.Kind.String() + path.Ext(file.Path)
			weight /= 1 + float64(peers[group])/3
			peers[group]++
		}
		for at, s := range f.stepsIn(hits, found, written) {
			s.weight *= weight / (float64(4+at) / 4)
			steps = append(steps, s)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.weight, a.weight) })
	need := newNeed("like "+written, "places", "places of "+written, share, nil)
	for at, s := range steps[:min(len(steps), 2*maxTrailPlaces)] {
		for i := range s.Wider {
			s.Wider[i].Value *= s.weight
		}
		if at < maxTrailPlaces && s.weight >= minStepWeight {
			need.Places = append(need.Places, s.Place)
		} else {
			s.Wider = s.Wider[:1]
			need.Extras = append(need.Extras, s.Place)
		}
	}
	for _, s := range steps { // those past the limit count too, so that the tally does not call a cut trail whole
		if s.weight >= minStepWeight {
			need.Of++
		}
	}
	if len(need.Places) <= 1 {
		need.Label, need.What, need.Of = "place", "the place of "+written, 1
	}
	f.named, f.trails = append(f.named, need), append(f.trails, found)
	return steps
}

func isOnlyData(outline *syntax.Outline) bool {
	return !slices.ContainsFunc(outline.Definitions, syntax.Definition.IsSymbol)
}

func (f *Finder) byWeight(found trail) []xref.Hits {
	weights := map[index.ID]float64{}
	for _, hits := range found.hits {
		weights[hits.File] = f.fileWeight(hits, found)
	}
	return slices.SortedStableFunc(slices.Values(found.hits), func(a, b xref.Hits) int { return cmp.Compare(weights[b.File], weights[a.File]) })
}

// fileWeight favours a file whose path has the example's name or other words of the task, and one that many commits change.
func (f *Finder) fileWeight(hits xref.Hits, found trail) float64 {
	weight := f.trailWeight(hits.File) * (1 + float64(f.search.Affinity(hits.File)))
	if found.isIn(f.search.Files[hits.File].Path) {
		weight *= 1.5
	}
	return weight
}

// stepsIn returns a file's steps, the most important first: definitions that are named after the example, and a few lines around each other mention.
func (f *Finder) stepsIn(hits xref.Hits, found trail, written string) (steps []step) {
	doc := f.search.Document(hits.File)
	reason := "is on the trail of " + written
	isCovered := func(line int) bool {
		return slices.ContainsFunc(steps, func(s step) bool { return s.Lines.Has(line) })
	}
	for _, def := range doc.Definitions {
		if def.Lines.Len() > 3 && def.Lines.End <= doc.Count() && found.isIn(def.Name) && !isCovered(def.Signature.Start) {
			s := step{f.place(hits.File, opening(doc, def, namesakeLines), reason), hits.File, 1.3}
			s.Lines.Start = max(s.Lines.Start, def.Signature.Start-namesakeLines/2)
			s.Wider = []pack.Snippet{exact(opening(doc, def, 4*namesakeLines), 0.02)}
			steps = append(steps, s)
		}
	}
	for _, line := range hits.Lines {
		if isCovered(line) || len(doc.Line(line)) > maxLineBytes {
			continue
		}
		s := step{f.place(hits.File, lineAt(line).Widen(1, doc.All()), reason), hits.File, 1}
		if found.full.LinesIn(doc.Line(line)) == nil {
			s.weight = 0.6
		}
		s.Wider = surroundings(doc, lineAt(line), 0.003)
		steps = append(steps, s)
	}
	if len(steps) > 0 && found.isIn(f.search.Files[hits.File].Path) {
		steps[0].Wider = append(steps[0].Wider, exact(doc.All(), 0.01))
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.weight, a.weight) })
	return steps
}

// A longer line is minified, or is data.
const maxLineBytes = 1000
