package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"ctxpan/engine"
	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/text"
	"ctxpan/ui"
)

// open opens the project for a command that reports on stderr.
func (s *session) open(ctx context.Context) (*engine.Engine, error) {
	dir, err := s.projectDir(ctx)
	if err != nil {
		return nil, err
	}
	e, err := engine.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	for _, warning := range e.Warnings {
		warn(warning)
	}
	e.Observer = index.Observer{Notice: warn, Progress: newProgressBar("indexing").show}
	s.debug = s.debug || e.Settings.Debug
	s.trace("opened " + e.Root)
	return e, nil
}

// openToIndex is open for a command that needs the index. Outside a project it asks first, if there is someone to ask.
func (s *session) openToIndex(ctx context.Context) (*engine.Engine, error) {
	e, err := s.open(ctx)
	switch {
	case err != nil:
		return nil, err
	case !e.NeedsConsent(): // an existing index shows consent, which is recorded below so that it outlasts a rebuild
	case !ui.IsTerminal(os.Stdin) || !ui.IsTerminal(os.Stderr):
		return e, nil
	case !confirm(ctx, "Index everything in "+e.Root+"?"):
		return nil, exitCode(exitCancelled)
	}
	e.HasConsent = true
	return e, nil
}

func (s *session) projectDir(ctx context.Context) (string, error) {
	if s.remote == "" {
		return s.dir, nil
	}
	if s.dir != "." {
		return "", errors.New("give either -C or --repo")
	}
	root, err := git.Mirror(ctx, s.remote)
	if err != nil && root != "" && ctx.Err() == nil {
		warn(fmt.Sprintf("using the earlier clone, which could not be updated: %v", err))
		err = nil
	}
	return root, err
}

func confirm(ctx context.Context, question string) bool {
	_, _ = fmt.Fprint(os.Stderr, text.VisibleLine(question)+" [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- answer
	}()
	select {
	case answer := <-answers:
		return strings.HasPrefix(strings.ToLower(answer), "y")
	case <-ctx.Done():
		return false
	}
}
