package needs

import (
	"slices"

	"ctxpan/engine/job"
	"ctxpan/engine/xref"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
)

const (
	// This many names are followed: the first if at most this many files have it, and the others if fewer do.
	maxGuesses, maxGuessedFiles = 3, 70
	// A word in so few files need not be written as code in most of them.
	fewGuessedFiles = 10
	// If more files than this have all of a name's words, it is not worth reading them to learn that it is new.
	maxFilesOfNewName = 100
)

// findGuessedTrails follows the rare names of a task that only hints at an example.
// If the task brings a name that is new to the repository, the likeliest of them is taken for the example.
func (f *Finder) findGuessedTrails() {
	bringsName := slices.ContainsFunc(f.job.Guesses, f.isNew)
	if !bringsName && !f.job.AddsNew {
		return
	}
	hasExample := f.Kind == job.Example
	for _, guess := range f.job.Guesses {
		place := 1 + len(f.named)
		if place > maxGuesses {
			return
		}
		if hasExample && !guess.IsCode {
			continue
		}
		found := f.newTrailOf(guess, maxGuessedFiles/place)
		if found.hits == nil {
			continue
		}
		if place == 1 && guess.IsCode && bringsName {
			f.addExample(guess.Name, found, false)
		} else {
			f.offerTrail(guess.Name, found, guessedShare/float64(place))
		}
	}
}

// offerTrail adds a trail that the job may do without.
func (f *Finder) offerTrail(written string, found trail, share float64) {
	f.addTrail(written, found, share)
	f.named[len(f.named)-1].IsOptional = true
}

// newTrailOf returns the trail of a name that no other trail takes in, and that the code has in full, in at most maxFiles files.
func (f *Finder) newTrailOf(target job.Target, maxFiles int) trail {
	parts := xref.SpellingOf(target.Name)
	isFollowed := slices.ContainsFunc(f.trails, func(t trail) bool { return t.isIn(target.Name) })
	if parts == nil || isFollowed || f.isFileName(target.Name) {
		return trail{}
	}
	// The index tells which files have the parts, and the more there are, the more seldom they stand together.
	if len(f.search.Xref.MayHave(parts)) > maxFiles*len(parts)*len(parts) {
		return trail{}
	}
	found := f.trailOf(target.Name)
	isName := target.IsCode || f.isMostlyCode(found) || len(found.hits) <= fewGuessedFiles && f.namesSomething(found)
	if !found.isAllOf(target.Name) || !isName || len(found.hits) > maxFiles {
		return trail{}
	}
	return found
}

// isNew reports whether a word is spelled as a name, and no file has it.
func (f *Finder) isNew(target job.Target) bool {
	parts := xref.SpellingOf(target.Name)
	if parts == nil || !target.IsCode && !syntax.IsCapitalised(target.Name) {
		return false
	}
	files := f.search.Xref.MayHave(parts)
	return len(files) <= maxFilesOfNewName && len(f.search.Xref.Spelled(parts, files)) == 0
}

// isMostlyCode tells a name from a word that happens to be in one: half of its lines of source write it as code.
func (f *Finder) isMostlyCode(found trail) bool {
	lines, asCode := 0, 0
	for _, hits := range found.hits {
		if f.search.Files[hits.File].Kind != kind.Source {
			continue
		}
		doc := f.search.Document(hits.File)
		for _, line := range hits.Lines {
			lines++
			if found.isCodeIn(doc.Line(line)) || found.isIn(f.search.Files[hits.File].Path) {
				asCode++
			}
		}
	}
	return asCode > 0 && 2*asCode >= lines
}
