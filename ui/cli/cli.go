// Package cli is the command line: it turns arguments into calls to the engine, and results into output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"ctxpan/engine/guard"
	"ctxpan/index/text"
	_ "ctxpan/ui/cli/heap" // it acts when it is initialised
)

// The exit codes.
const (
	exitDone      = 0
	exitNothing   = 1
	exitError     = 2
	exitCancelled = 130
)

// exitCode ends the program with a code and no further message.
type exitCode int

func (code exitCode) Error() string { return fmt.Sprintf("exit status %d", int(code)) }

// session is what all commands share.
type session struct {
	args       []string
	dir        string
	remote     string
	linkedFile string // the file that the URL of --repo shows
	debug      bool
	started    time.Time
}

// Run runs the command that args name, and returns its exit code.
func Run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := &session{args: args, started: time.Now()}
	err := s.commands().ExecuteContext(ctx)
	if code, silent := errors.AsType[exitCode](err); silent {
		return int(code)
	}
	switch {
	case err == nil || callsHook(args):
		return exitDone
	case ctx.Err() != nil:
		return exitCancelled
	}
	warn(err.Error())
	return exitError
}

// say writes one line for the user to stderr.
func say(message string) { _, _ = fmt.Fprintln(os.Stderr, "ctxpan: "+text.VisibleLine(message)) }

// warn is say for an error or a notice, which may repeat an argument, a setting or a URL with its password.
func warn(message string) { say(strings.ReplaceAll(redacted(message), "\n", "; ")) }

func redacted(message string) string {
	message, _ = guard.Redact(message)
	return message
}

// trace reports a step under --debug.
func (s *session) trace(step string) {
	if s.debug {
		say(fmt.Sprintf("debug %6.1f ms  %s", time.Since(s.started).Seconds()*1000, step))
	}
}
