//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/creack/pty"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// This file times the doors that stay open: the app, on a terminal, and the MCP server.

const (
	// The app draws only the lines that change, and only the panes' lines have this.
	paneBorder = "│"
	// It has finished with a key when it draws nothing for this long.
	settled = 500 * time.Millisecond
	// A key that leaves the rows as they were, as the "s" of a plural may, draws no pane. It is given this long.
	unchanged = 10 * time.Second
)

var errNotDrawn = errors.New("the app did not draw")

func printTimes(label, door string, times []time.Duration) {
	fmt.Printf("%-22s %-12s %8d ms, at most %d  (%d runs)\n", label, "ctxpan "+door, median(times).Milliseconds(), slices.Max(times).Milliseconds(), len(times))
}

// firstRows times the app from its start with no index to its first list of files.
func (b *bench) firstRows() error {
	var times []time.Duration
	for range (b.runs + 2) / 3 {
		if err := errors.Join(b.clone(b.pack()), b.eraseIndex(b.pack(), task{})); err != nil {
			return err
		}
		started := time.Now()
		a, err := b.startApp(b.nextTask())
		if err != nil {
			return err
		}
		err = a.await("provisional", "grade")
		times = append(times, time.Since(started))
		a.stop()
		if err != nil {
			return err
		}
	}
	printTimes("first rows, no index", "app", times)
	return nil
}

func (b *bench) keys() error {
	if err := b.clone(b.pack()); err != nil {
		return err
	}
	return errors.Join(b.keysInApp(), b.callsOverMCP())
}

// keysInApp times the last key of a task, which completes a name, until a pane is drawn again.
func (b *bench) keysInApp() error {
	a, err := b.startApp(b.nextTask())
	if err != nil {
		return err
	}
	defer a.stop()
	if err := a.press("", "grade"); err != nil {
		return err
	}
	if err := a.press("i", ""); err != nil {
		return err
	}
	a.limit = unchanged
	var times []time.Duration
	for range b.runs {
		next := b.nextTask()
		last := len(next.name) - 1
		if err := errors.Join(a.press("\x15", paneBorder), a.press(plainWords(next.words)+" "+next.name[:last], paneBorder)); err != nil {
			return err
		}
		err := a.press(next.name[last:], paneBorder)
		if errors.Is(err, errNotDrawn) {
			fmt.Printf("not timed: the last key of %s: %v\n", next.name, err)
			continue
		}
		if err != nil {
			return err
		}
		times = append(times, a.answeredIn)
	}
	if times == nil {
		return errors.New("no key changed a pane")
	}
	printTimes("a key to new rows", "app", times)
	return nil
}

func (b *bench) callsOverMCP() error {
	ctx, cancel := context.WithTimeout(context.Background(), b.limit)
	defer cancel()
	transport := &sdk.CommandTransport{Command: b.command(ctx, b.pack(), "mcp")}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return err
	}
	defer func() { _ = session.Close() }()
	var times []time.Duration
	for range 1 + b.runs {
		time.Sleep(settled)
		started := time.Now()
		result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: "get_pack", Arguments: map[string]string{"task": b.nextTask().words}})
		if err != nil {
			return err
		}
		if result.IsError {
			return errors.New("get_pack failed")
		}
		times = append(times, time.Since(started))
	}
	printTimes("a call of get_pack", "mcp", times[1:]) // the first waits for the server to start
	return nil
}

// app is the app on a pseudo-terminal.
type app struct {
	cmd        *exec.Cmd
	terminal   *os.File
	drawn      chan string
	limit      time.Duration
	answeredIn time.Duration // after the last press
}

func (b *bench) startApp(first task) (*app, error) {
	a := &app{cmd: b.command(context.Background(), b.pack(), "--", first.words), drawn: make(chan string, 1<<12), limit: b.limit}
	a.cmd.Env = append(a.cmd.Env, "TERM=xterm-256color", "CI=", "NO_COLOR=1")
	var err error
	a.terminal, err = pty.StartWithSize(a.cmd, &pty.Winsize{Cols: 160, Rows: 50})
	if err != nil {
		return nil, err
	}
	go func() {
		defer close(a.drawn)
		for chunk := make([]byte, 1<<16); ; {
			count, err := a.terminal.Read(chunk)
			if err != nil {
				return
			}
			a.drawn <- string(chunk[:count])
		}
	}()
	return a, nil
}

func (a *app) stop() {
	_ = a.cmd.Process.Kill() // it may have ended
	_ = a.cmd.Wait()
	_ = a.terminal.Close()
}

// await waits until the app draws one of some texts.
func (a *app) await(wanted ...string) error {
	timeout := time.After(a.limit)
	for drawn := ""; !slices.ContainsFunc(wanted, func(want string) bool { return strings.Contains(drawn, want) }); {
		select {
		case chunk, isOpen := <-a.drawn:
			if !isOpen {
				return fmt.Errorf("the app ended: %q", drawn[max(len(drawn)-500, 0):])
			}
			drawn += chunk
		case <-timeout:
			return fmt.Errorf("%w %q in %s", errNotDrawn, wanted, a.limit)
		}
	}
	return nil
}

// press sends keys, notes how long the app takes to draw want, and lets it settle.
func (a *app) press(keys, want string) error {
	started := time.Now()
	if _, err := a.terminal.WriteString(keys); err != nil {
		return err
	}
	err := a.await(want)
	a.answeredIn = time.Since(started)
	for isDrawing := err == nil; isDrawing; {
		select {
		case _, isDrawing = <-a.drawn:
		case <-time.After(settled):
			isDrawing = false
		}
	}
	return err
}
