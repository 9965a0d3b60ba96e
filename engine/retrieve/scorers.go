package retrieve

import (
	"ctxpan/engine/rank"
	"ctxpan/index/vectors"
)

// Scorers are what a search ranks with.
type Scorers struct {
	Weights *rank.Weights
	// Compare compares a query with every region, and is nil when there is no embedding model.
	Compare func(query string) (vectors.Comparison, error)
}

// useScorers gives the query its weights and, if there is a model and it answers, its cosines.
// Long reports get none: on those, embeddings found no more files, and made packs slightly worse.
func (r *Retrieval) useScorers(scorers Scorers, query *rank.Query) {
	query.Weights = scorers.Weights
	if scorers.Compare == nil || len(query.Task.Terms) == 0 || query.Task.Long {
		return
	}
	comparison, err := scorers.Compare(query.Task.Sentences())
	if err != nil {
		r.Result.Notices, r.Result.Volatile = append(r.Result.Notices, err.Error()+"; searching without it"), true
		return
	}
	query.Cosines, query.Everyday = comparison.Cosines, comparison.Everyday
}
