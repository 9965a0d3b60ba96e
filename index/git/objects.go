package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// Objects reads many blobs through one git process, which starts at the first Read. It is safe for concurrent use.
type Objects struct {
	start func() *exec.Cmd

	mu       sync.Mutex
	cmd      *exec.Cmd // nil while no process runs
	requests io.WriteCloser
	replies  *bufio.Reader
}

// OpenObjects prepares to read from the repository at dir.
func OpenObjects(ctx context.Context, dir string) *Objects {
	return &Objects{start: func() *exec.Cmd { return command(ctx, dir, "cat-file", "--batch") }}
}

// Read returns the object named by an id or by "commit:path", or fs.ErrNotExist.
func (o *Objects) Read(name string) ([]byte, error) {
	if name == "" || strings.Contains(name, "\n") {
		return nil, fs.ErrNotExist
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.ensureRunning(); err != nil {
		return nil, err
	}
	_, _ = fmt.Fprintln(o.requests, name) // a failure shows as a missing reply
	header, err := o.replies.ReadString('\n')
	if err != nil { // some versions of git exit when a partial clone lacks the object
		return nil, fmt.Errorf("git cat-file: %w", errors.Join(err, o.stop()))
	}
	size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1 : len(header)-1])
	if err != nil {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, size+1) // a newline follows the content
	_, err = io.ReadFull(o.replies, data)
	return data[:size], err
}

func (o *Objects) ensureRunning() error {
	if o.cmd != nil {
		return nil
	}
	cmd := o.start()
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd, o.requests, o.replies = cmd, requests, bufio.NewReader(replies)
	return nil
}

func (o *Objects) stop() error {
	if o.cmd == nil {
		return nil
	}
	err := errors.Join(o.requests.Close(), o.cmd.Wait())
	o.cmd = nil
	return err
}

// Close ends the git process.
func (o *Objects) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.stop()
}
