package needs

import (
	"slices"

	"ctxpan/engine/job"
	"ctxpan/engine/xref"
	"ctxpan/index/syntax"
)

const (
	// This many names are followed: the first if at most this many files have it, and the others if fewer do.
	maxGuesses, maxGuessedFiles = 3, 70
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
	followed := f.subject
	for _, guess := range f.job.Guesses {
		place := 1 + len(f.named)
		if place > maxGuesses {
			return
		}
		found := f.rareTrailOf(guess, maxGuessedFiles/place)
		if found.hits == nil || found.isIn(followed) {
			continue
		}
		followed += ", " + guess.Name
		if place == 1 && guess.IsCode && bringsName {
			f.settle(job.Example, guess.Name, false)
			f.addTrail(guess.Name, found, trailShare)
			continue
		}
		f.addTrail(guess.Name, found, guessedShare/float64(place))
		f.named[len(f.named)-1].IsOptional = true
	}
}

// rareTrailOf returns the trail of a name that the code has in full, and in at most maxFiles files.
func (f *Finder) rareTrailOf(target job.Target, maxFiles int) trail {
	parts := xref.SpellingOf(target.Name)
	if parts == nil || f.isFileName(target.Name) {
		return trail{}
	}
	// The index tells which files have the parts, and the more there are, the more seldom they stand together.
	if len(f.search.Xref.MayHave(parts)) > maxFiles*len(parts)*len(parts) {
		return trail{}
	}
	found := f.trailOf(target.Name)
	isInFull := len(found.full) >= len(xref.SpellingOf(xref.ParseQuery(target.Name).Name))
	isName := target.IsCode || f.namesSomething(found)
	if !isInFull || !isName || len(found.hits) > maxFiles {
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
