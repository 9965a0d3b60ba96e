package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/index"
)

// What a caller's deadline must leave for packing, beside the time for another search.
const packingAllowance = 150 * time.Millisecond

// climb is a search on its way up the levels that reach outside the process.
type climb struct {
	*Retrieval // the best so far
	engine     *Engine
	snapshot   *index.Snapshot
	asked      Request // as the user made it
	first      Cycle
	terms      []string // that those levels have added
	notices    []string
	errands    Errands
	volatile   bool
}

// retrieve is Retrieve with the levels that reach outside the process. Whatever fails there, the level below answers.
func (e *Engine) retrieve(ctx context.Context, snapshot *index.Snapshot, request Request) (*Retrieval, error) {
	started := time.Now()
	local, err := e.retrieveLocally(ctx, snapshot, request)
	if err != nil || !e.Settings.UsesKnowledge() && !e.Settings.UsesLLM() || local.Result.Route == intent.NoRetrieval {
		return local, err
	}
	waiting := ctx
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, deadline.Add(-packingAllowance-2*time.Since(started)))
		defer cancel()
	}
	c := &climb{Retrieval: local, engine: e, snapshot: snapshot, asked: request, first: local.Result.Cycles[0]}
	passages := c.searchKnowledge(waiting)
	if c.Result.Grade != Good {
		err = c.followKnowledge(ctx, passages)
	}
	needed := true
	if err == nil && c.Result.Grade != Good && e.Settings.UsesLLM() {
		needed, err = c.consultLLM(ctx, waiting)
	}
	result := c.Result
	if needed && passages != nil {
		if result.Knowledge = passages; result.Fallback {
			result.Files, result.Fallback = nil, false
		}
	}
	result.Notices, result.Errands = append(result.Notices, c.notices...), c.errands
	result.Volatile = result.Volatile || c.volatile
	return c.Retrieval, cmp.Or(err, ctx.Err())
}

// redispatch runs the loop again with more terms, and with files that it must score.
// The first cycle stays in the account, as the one that the terms refined.
func (c *climb) redispatch(ctx context.Context, terms, files []string) (*Retrieval, error) {
	request := c.asked
	request.Details = map[string]pack.Detail{}
	for _, path := range files {
		request.Details[path] = pack.Auto
	}
	maps.Copy(request.Details, c.asked.Details)
	if terms == nil {
		return c.engine.retrieveLocally(ctx, c.snapshot, request)
	}
	request.AddedTerms = slices.Concat(request.AddedTerms, terms)
	request.Cycles, request.MinCycles = c.cycleLimit()-1, max(request.MinCycles-1, 0)
	next, err := c.engine.retrieveLocally(ctx, c.snapshot, request)
	if err != nil {
		return nil, err
	}
	first, cycles := c.first, next.Result.Cycles
	first.Refinements = nil
	for _, term := range terms {
		first.Refinements = append(first.Refinements, Refinement{Kind: LearnedTerm, Subject: term})
	}
	isAdded := func(word string) bool { return slices.Contains(terms, word) }
	for i, cycle := range cycles {
		cycles[i].Keywords, cycles[i].Learned = slices.DeleteFunc(cycle.Keywords, isAdded), slices.Concat(terms, slices.DeleteFunc(cycle.Learned, isAdded))
	}
	if next.Result.Cycles = append([]Cycle{first}, cycles...); next.Result.Stop == limitReached(len(cycles)) {
		next.Result.Stop = limitReached(len(cycles) + 1)
	}
	return next, nil
}

func (c *climb) cycleLimit() int {
	return max(cmp.Or(c.asked.Cycles, c.settings.Cycles), c.asked.MinCycles)
}

// mayAdd reports whether a term is new, the user has not dropped it, and there is a next cycle to use it.
func (c *climb) mayAdd(term string) bool {
	_, inTask := c.Search.Task.Named(term)
	return !inTask && c.cycleLimit() > 1 && !slices.Contains(c.terms, term) && !slices.Contains(c.asked.DroppedTerms, term)
}

// errand is a question to a service, whose answer goes to the cache.
type errand struct {
	ask          func(context.Context) error
	milliseconds int
	failure      string // a format for the reason
}

func (e errand) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(e.milliseconds)*time.Millisecond)
	defer cancel()
	err := e.ask(ctx)
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = errors.New("no reply in time")
	}
	return fmt.Errorf(e.failure, pack.Failure(err))
}

// send runs an errand or, for a hurried request, leaves it to the caller. It reports whether it failed.
func (c *climb) send(ctx context.Context, e errand) (failed bool) {
	if c.asked.Hurried {
		c.errands, c.volatile = append(c.errands, e), true
	} else if err := e.run(ctx); err != nil {
		c.notices, c.volatile, failed = append(c.notices, err.Error()), true, true
	}
	return failed
}

// Errands are the questions that a hurried request did not wait for.
type Errands []errand

// Run asks them without holding the index. If any was answered, the same request now has a better result.
func (errands Errands) Run(ctx context.Context) (answered bool, notices []string) {
	for _, e := range errands {
		err := e.run(ctx)
		if err == nil { // its answer may change the next question, or make it needless
			return true, notices
		}
		notices = append(notices, err.Error())
	}
	return false, notices
}
