package retrieve

import (
	"strings"

	"ctxpan/engine/rank"
)

// Scorers are what a search ranks with.
type Scorers struct {
	Weights *rank.Weights
	// Cosines compares a query with every region, and is nil when there is no embedding model.
	Cosines func(query string) ([][]float32, error)
}

// useScorers gives the query its weights and, if there is a model and it answers, its cosines.
// Long reports get none: on those, embeddings found no more files, and made packs slightly worse.
func (r *Retrieval) useScorers(scorers Scorers, query *rank.Query) {
	query.Weights = scorers.Weights
	if scorers.Cosines == nil || len(query.Task.Terms) == 0 || query.Task.Long {
		return
	}
	cosines, err := scorers.Cosines(strings.Join(strings.Fields(query.Task.Headline+" "+query.Task.Prose), " "))
	if err != nil {
		r.Result.Notices, r.Result.Volatile = append(r.Result.Notices, err.Error()+"; searching without it"), true
		return
	}
	query.Cosines = cosines
}
