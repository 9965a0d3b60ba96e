package engine

import (
	"context"
	"fmt"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/index"
)

// Means are what a search ranks with.
type Means struct {
	Weights *rank.Weights
	// Cosines compares a query with every region, and is nil when there is no embedding model.
	Cosines func(query string) ([][]float32, error)
}

// chooseMeans gives the query its weights and, if there is a model and it answers, its cosines.
// A long report has words enough of its own: there, embeddings found nothing more and cost some lines.
func (r *Retrieval) chooseMeans(means Means, query *rank.Query) {
	query.Weights = means.Weights
	if means.Cosines == nil || len(query.Task.Terms) == 0 || query.Task.Long {
		return
	}
	cosines, err := means.Cosines(strings.Join(strings.Fields(query.Task.Headline+" "+query.Task.Prose), " "))
	if err != nil {
		r.Result.Notices, r.Result.Volatile = append(r.Result.Notices, err.Error()+"; searching without it"), true
		return
	}
	query.Cosines = cosines
}

// retrieveLocally runs the loop with the levels below the LLM.
func (e *Engine) retrieveLocally(ctx context.Context, snapshot *index.Snapshot, request Request) (*Retrieval, error) {
	means := Means{Weights: rank.Fitted()}
	if model, err := FindModel(e.Settings.Model); model != nil || err != nil {
		means.Cosines = func(query string) ([][]float32, error) {
			if err != nil {
				return nil, err
			}
			return model.Cosines(ctx, snapshot, query, func(file *index.File) bool { return !Matches(e.Settings.Exclude, file.Path) }, e.Observer)
		}
	}
	return Retrieve(ctx, snapshot, request, e.Settings, means)
}

// modelStamp differs whenever the model in use does.
func (e *Engine) modelStamp() string {
	model, err := FindModel(e.Settings.Model)
	if model == nil {
		return fmt.Sprint(err)
	}
	return model.Stamp
}
