package needs

import (
	"fmt"

	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/index/text"
)

// The parts of a task share this much of the room equally.
const partsShare = 0.5

// addParts searches for each clause of the task by itself, with the words that name what the whole task is about.
func (f *Finder) addParts() {
	for at, part := range f.job.Parts {
		if f.IsSettled {
			return
		}
		ranking := f.searchFor(part + "\n" + f.search.Task.Headline)
		for _, region := range ranking.Regions[:min(len(ranking.Regions), 20)] {
			id := region.Candidate.File
			doc := f.search.Document(id)
			if region.Candidate.Relevance < rank.Medium || pack.IsPreamble(doc, region.Range) || region.Len() <= 3 {
				continue
			}
			what := fmt.Sprintf("code for %q", text.Clip(part, 60))
			place := f.place(id, region.Range, "is the likeliest "+what)
			place.Wider = []pack.Snippet{exact(pack.UnitAt(doc, region.Start), 0.02)}
			label := fmt.Sprintf("part %d", at+1)
			f.named = append(f.named, newNeed(label, label, what, partsShare/float64(len(f.job.Parts)), []pack.Place{place}))
			break
		}
	}
}

// searchFor runs one cycle for other words than the task's.
func (f *Finder) searchFor(words string) *rank.Ranking {
	query := f.search.Query
	query.Task = task.Parse(words, nil, query.Dropped)
	query.Subjects = intent.Subjects(query.Task, query.Intent)
	query.Cosines = nil
	search := rank.NewSearch(f.search.Snapshot, query)
	search.Dispatch(nil)
	return search.Rank(nil)
}
