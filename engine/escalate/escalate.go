// Package escalate takes a search beyond the process: to the knowledge sources and, while its answer is weak, to an LLM.
package escalate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/intent"
	"ctxpan/engine/knowledge"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// What a caller's deadline must leave for packing, beside the time for another search.
const packingAllowance = 150 * time.Millisecond

// escalation is one search on its way through the levels.
type escalation struct {
	*retrieve.Retrieval          // the best so far
	terms               []string // that the levels have added
	notices             []string
	remoteCalls         retrieve.RemoteCalls
	withFolder          knowledge.WithFolder
	isVolatile          bool
}

// Run is retrieve.Run with the levels that the settings add. Whatever fails there, the level below answers.
func Run(ctx context.Context, snapshot *index.Snapshot, request retrieve.Request, settings config.Settings, scorers retrieve.Scorers, withFolder knowledge.WithFolder) (*retrieve.Retrieval, error) {
	started := time.Now()
	local, err := retrieve.Run(ctx, snapshot, request, settings, scorers)
	if err != nil || !settings.UsesKnowledge() && !settings.UsesLLM() || local.Result.Route == intent.NoRetrieval {
		return local, err
	}
	waiting := ctx
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, deadline.Add(-packingAllowance-2*time.Since(started)))
		defer cancel()
	}
	e := &escalation{Retrieval: local, withFolder: withFolder}
	passages := e.searchKnowledge(waiting)
	if e.Result.Confidence != retrieve.Good {
		err = e.followKnowledge(ctx, passages)
	}
	needsContext := true
	if err == nil && e.Result.Confidence != retrieve.Good && settings.UsesLLM() {
		needsContext, err = e.consultLLM(ctx, waiting)
	}
	result := e.Result
	if needsContext && passages != nil {
		result.Knowledge = passages
		if result.Fallback {
			result.Files, result.Fallback = nil, false
		}
	}
	result.Notices = append(result.Notices, e.notices...)
	result.RemoteCalls = e.remoteCalls
	result.Volatile = result.Volatile || e.isVolatile
	return e.Retrieval, cmp.Or(err, ctx.Err())
}

// mayAdd reports whether a term is new, the user has not dropped it, and there is a next cycle to use it.
func (e *escalation) mayAdd(term string) bool {
	_, inTask := e.Search.Task.Named(term)
	cycles := max(cmp.Or(e.Request.Cycles, e.Settings.Cycles), e.Request.MinCycles)
	return !inTask && cycles > 1 && !slices.Contains(e.terms, term) && !slices.Contains(e.Request.DroppedTerms, term)
}

// remoteCall is a question to a service, whose answer goes to the cache.
type remoteCall struct {
	ask          func(context.Context) error
	milliseconds int
	failure      string // a format for the reason
}

func (c remoteCall) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(c.milliseconds)*time.Millisecond)
	defer cancel()
	err := c.ask(ctx)
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		err = errors.New("no reply in time")
	}
	return fmt.Errorf(c.failure, agent.Failure(err))
}

// send makes a call or, for a CachedOnly request, leaves it to the caller. It reports whether the call failed.
func (e *escalation) send(ctx context.Context, call remoteCall) (failed bool) {
	if e.Request.CachedOnly {
		e.remoteCalls = append(e.remoteCalls, call.run)
		e.isVolatile = true
		return false
	}
	err := call.run(ctx)
	if err != nil {
		e.notices = append(e.notices, err.Error())
		e.isVolatile = true
	}
	return err != nil
}
