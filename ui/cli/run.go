package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"ctxpan/engine/agent"
	"ctxpan/ui"
)

// A shell's exit codes.
const (
	exitCannotRun = 126
	exitNotFound  = 127
	exitSignalled = 128 // plus the signal's number
)

// How long the children of a command that has ended have to let go of its output.
const runGrace = 3 * time.Second

func (s *session) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -- CMD…",
		Short: "Run a command, keep its whole output on disk, and print a digest",
		Example: `  ctxpan run -- go test ./...
  ctxpan pack --from-output last`,
	}
	cmd.Flags().SetInterspersed(false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("give a command, such as: ctxpan run -- make test")
		}
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		stored, err := e.Outputs().Create(commandLine(args))
		if err != nil {
			return err
		}
		code := execute(e.Dir, args, stored)
		stored.Exit = &code
		if err := stored.Close(); err != nil {
			warn(err.Error())
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // an interrupted command gets its digest too
		defer stop()
		digest, err := stored.Digest(ctx)
		if err == nil {
			_, err = os.Stdout.WriteString(agent.Digest(digest, "ctxpan output "+stored.ID+" --lines FROM-TO, --grep PATTERN, --head N or --tail N"))
		}
		if err != nil {
			warn(err.Error())
		}
		return exitCode(code)
	}
	return cmd
}

// execute runs a command with both its streams in one pipe, which keeps their order, and returns its exit code as a shell would.
func execute(dir string, args []string, out io.Writer) int {
	child := exec.Command(args[0], args[1:]...)
	child.Dir, child.Stdin, child.Stdout, child.Stderr, child.WaitDelay = dir, os.Stdin, out, out, runGrace
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer close(signals)
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		warn(err.Error())
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return exitNotFound
		}
		return exitCannotRun
	}
	go func() {
		// A terminal interrupts the command itself, and many take a second interrupt as an order to skip cleaning up.
		hasTerminal := ui.IsTerminal(os.Stdin) || ui.IsTerminal(os.Stderr)
		for received := range signals {
			if received != os.Interrupt || !hasTerminal {
				_ = child.Process.Signal(received)
			}
		}
	}()
	if errors.Is(child.Wait(), exec.ErrWaitDelay) {
		say("the command left a process behind, whose further output is not kept")
	}
	if status, ok := child.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitSignalled + int(status.Signal())
	}
	return child.ProcessState.ExitCode()
}

func commandLine(args []string) string {
	words := make([]string, len(args))
	for i, word := range args {
		words[i] = word
		if word == "" || strings.ContainsAny(word, " \t\n") {
			words[i] = "'" + word + "'"
		}
	}
	return strings.Join(words, " ")
}
