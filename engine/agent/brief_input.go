package agent

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/intent"
	"ctxpan/engine/job"
	"ctxpan/engine/memory"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
)

const (
	briefScope     = 5 // folders
	briefQuestions = 5
	leadingFiles   = 2 // those that a note's paths are held against
)

// Memory is a project's notes.
type Memory struct {
	Notes []memory.Note
	// Compare returns each note's cosine with the task, or NaN for one that it passed over. It is nil without an embedding model.
	Compare func(likeliestFirst []*memory.Note) []float32
}

// Brief writes a retrieval and the project's memory in the shape that agents are given.
// It also returns the keys of what it told, for BriefOptions.Known.
func Brief(r *retrieve.Retrieval, remembered Memory, options BriefOptions) (*pack.Pack, []string, error) {
	return buildBrief(gather(r, remembered, options.Threshold > 0), options)
}

func gather(r *retrieve.Retrieval, remembered Memory, isUnasked bool) briefInput {
	result := r.Result
	isUnwanted := isUnasked && !isAboutCode(r)
	if isUnwanted {
		result.Files = slices.DeleteFunc(slices.Clone(result.Files), func(file retrieve.File) bool { return !file.IsPinned() })
	}
	var strong []string
	for _, file := range result.Files {
		if file.Relevance >= rank.Medium {
			strong = append(strong, file.Path)
		}
	}
	notes := memory.Rank(remembered.Notes, notesQuery(r, remembered, strong))
	if isUnwanted && !slices.ContainsFunc(notes, func(note memory.Note) bool { return float64(note.Subjects) >= pointsNeeded(r.Search.Task) }) {
		notes = nil
	}
	input := briefInput{Input: pack.Input{Intent: r.Search.Intent, Allowed: r.Settings.AllowSecrets}, Notes: notes, Reasons: map[string][]string{}}
	if !result.Found() && len(notes) > 0 && notes[0].Relevance >= rank.Medium { // memory alone is an answer too
		result.Fallback, result.Files = false, []retrieve.File{{Path: notes[0].File.Path, Relevance: notes[0].Relevance, Reasons: []string{"project memory"}}}
		return input
	}
	for _, file := range result.Files {
		if kind := memory.KindOf(file.Path); kind != "" && kind != memory.Build && !file.IsPinned() {
			continue // it is already among the notes
		}
		id, _ := r.Search.Find(file.Path)
		input.Sources = append(input.Sources, withNeededLines(r, r.Source(id, file)))
		input.Reasons[file.Path] = file.Reasons
		place := cmp.Or(strings.TrimPrefix(path.Dir(file.Path)+"/", "./"), file.Path) // its folder, unless that is the root
		if slices.Contains(strong, file.Path) && len(input.Scope) < briefScope && !slices.Contains(input.Scope, place) {
			input.Scope = append(input.Scope, place)
		}
	}
	input.Sources, input.Scope = r.WithKnowledge(input.Sources), append(input.Scope, result.Scope...)
	gaps := slices.Concat(pointersToUses(result), result.GapTexts())
	input.Questions = gaps[:min(len(gaps), briefQuestions)]
	return input
}

func notesQuery(r *retrieve.Retrieval, remembered Memory, strong []string) memory.Query {
	settings := r.Settings.Agents
	query := memory.Query{
		Task: r.Search.Task, Changes: r.Search.Intent != intent.Explain || r.Result.Intent.Confidence < 0.5,
		Files: strong, Leading: strong[:min(len(strong), leadingFiles)], Paths: slices.Collect(r.Search.Paths()),
		MinRelevance: settings.NoteRelevance, UserWeight: settings.UserWeight, AutoWeight: settings.AutoWeight, FreshnessWeight: settings.FreshnessWeight,
	}
	if remembered.Compare != nil && r.Search.Cosines != nil {
		query.Margins = func(notes []*memory.Note) []float32 {
			margins := remembered.Compare(notes)
			for i, cosine := range margins {
				margins[i] = r.Search.Margin(cosine)
			}
			return margins
		}
	}
	return query
}

// withNeededLines offers the places that a job which follows names needs, since the ranking knows nothing of them.
func withNeededLines(r *retrieve.Retrieval, source pack.Source) pack.Source {
	if r.Result.Job.Kind != job.Uses && r.Result.Job.Kind != job.Example {
		return source
	}
	for _, need := range r.Needs() {
		for _, place := range need.Places {
			if place.Path == source.Path && need.IsFetched {
				source.Snippets = append(source.Snippets, pack.Snippet{Range: place.Lines, Value: 1})
			}
		}
	}
	return source
}

// pointersToUses keeps a brief, which names few files, from passing for the whole list of a name's uses.
func pointersToUses(result *retrieve.Result) (pointers []string) {
	for _, need := range result.Needs {
		if name, isUses := usedName(need); isUses {
			pointers = append(pointers, fmt.Sprintf("there are %d %s; `ctxpan uses %s` lists them all", need.Of, need.What, name))
		}
	}
	return pointers
}
