// Package mcp serves the engine to coding agents over the Model Context Protocol.
package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxpan/engine"
	"ctxpan/engine/agent"
	"ctxpan/engine/guard"
	"ctxpan/engine/output"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/tokens"
	"ctxpan/index"
)

const (
	defaultCap = 25_000 // Claude Code's, in its own tokens
	minCap     = 200
)

// Options say how to serve.
type Options struct {
	Version          string
	FullDescriptions bool // in the listing, instead of on request
}

type server struct {
	engine   *engine.Engine
	outputs  output.Store
	counter  tokens.Counter
	cap      int // the tokens that one result may have
	baseline string
	progress progress

	turn chan struct{} // held by whoever uses the index, the settings or last
	last *retrieval
}

// Serve answers one client until it leaves. The index is built meanwhile, and only the tools that need it wait.
func Serve(ctx context.Context, e *engine.Engine, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{engine: e, outputs: e.Outputs(), baseline: engine.ServerBaseline + rand.Text(), turn: make(chan struct{}, 1)}
	s.counter, _ = tokens.Named("claude")
	limit, err := strconv.Atoi(os.Getenv("MAX_MCP_OUTPUT_TOKENS"))
	if err != nil || limit <= 0 {
		limit = defaultCap
	}
	s.cap = max(int(float64(limit)*(1-s.counter.Margin)), minCap)
	e.Observer.Progress = s.progress.report
	e.Watch()

	// A failure will be met again by the first call, which can report it.
	refresh := func() {
		_ = s.inTurn(ctx, func() error { return e.With(ctx, func(*index.Snapshot) error { return nil }) })
	}
	var warming sync.WaitGroup
	warming.Go(func() {
		refresh()
		s.counter.Load()
		guard.Load()
		refresh() // this one sets the watches
	})
	defer func() {
		cancel()
		warming.Wait()
		_ = errors.Join(e.ForgetBaseline(s.baseline), e.ForgetBaseline(s.packBaseline())) // they would expire anyway
	}()

	protocol := sdk.NewServer(&sdk.Implementation{Name: "ctxpan", Version: options.Version}, &sdk.ServerOptions{Instructions: instructions})
	for _, t := range tools() {
		protocol.AddTool(t.listing(options.FullDescriptions), s.handler(ctx, t))
	}
	if err := protocol.Run(ctx, &stdio{}); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// inTurn waits for any other call that uses the index, and then runs work with the project's settings as they are now.
func (s *server) inTurn(ctx context.Context, work func() error) error {
	if !s.engine.IsProject() {
		return fmt.Errorf("%s is not a project: start the server in one, or give it -C DIR", s.engine.Root)
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	s.engine.Settings, _ = engine.LoadSettings(s.engine.Root)
	return work()
}

// answer is a tool's result: its text, and what the agent should know about that.
type answer struct {
	text, remarks string
	grade         retrieve.Grade
}

// handler reports a failure as a result, which the model sees and can correct.
func (s *server) handler(serving context.Context, t tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(serving, cancel)()
		defer s.progress.follow(ctx, request)()
		result := &sdk.CallToolResult{}
		a, err := s.call(ctx, t, request.Params.Arguments)
		if err != nil {
			result.SetError(errors.New(agent.Failure(err)))
			return result, nil
		}
		for _, part := range []string{a.text, a.remarks} {
			if part != "" {
				result.Content = append(result.Content, &sdk.TextContent{Text: part})
			}
		}
		if a.grade != "" {
			result.Meta = sdk.Meta{"grade": a.grade}
		}
		return result, nil
	}
}

func (s *server) call(ctx context.Context, t tool, written []byte) (a answer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	args, err := t.parse(written)
	if err != nil {
		return a, err
	}
	a, err = t.run(s, ctx, args)
	if err != nil || s.fits(a.text+a.remarks) {
		return a, err
	}
	stored, err := s.outputs.Put(t.name, a.text+a.remarks)
	if err != nil {
		return a, err
	}
	a.remarks = agent.Stored(string(a.grade), stored.ID)
	a.text, err = s.digest(ctx, stored, a.remarks)
	return a, err
}

func (s *server) fits(text string) bool {
	const maxBytesPerToken = 20 // only white space has more, so a longer text need not be counted
	return len(text) <= s.cap || len(text) <= maxBytesPerToken*s.cap && s.counter.Count(text) <= s.cap
}

// digest summarises a stored output so that it fits the cap together with remarks, if need be in one line.
func (s *server) digest(ctx context.Context, stored *output.Output, remarks string) (string, error) {
	digest, err := stored.Digest(ctx)
	if text := agent.Digest(digest, "inspect_output with id "+stored.ID); s.fits(text + remarks) {
		return text, err
	}
	return agent.About(stored) + "\n", err
}
