package llm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/index/text"
)

// How long the children of a command that has ended may hold its output open.
const pipeGrace = 50 * time.Millisecond

// run gives a command the prompt on its standard input.
// It runs in a folder of its own, so that an agent loads no settings, hooks or servers of the project.
func (c Client) run(ctx context.Context, prompt string) (reply string, err error) {
	var stdout, stderr cappedBuffer
	command := exec.CommandContext(ctx, cache.ExpandHome(c.Command[0]), c.Command[1:]...)
	command.Dir, err = cache.Folder("replies", "commands")
	if err != nil {
		return "", err
	}
	command.Env = append(os.Environ(), "CTXPAN_DISABLE_HOOK=1", config.DisableLLMVariable+"=1", "PWD="+command.Dir)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = strings.NewReader(prompt), &stdout, &stderr, pipeGrace
	endWithChildren(command)
	if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		if firstLine, _, _ := strings.Cut(strings.TrimSpace(string(stderr)+"\n"+string(stdout)), "\n"); firstLine != "" {
			return "", fmt.Errorf("%w: %s", err, firstLine)
		}
		return "", err
	}
	reply, _, err = text.Decode(stdout)
	return reply, err
}

// cappedBuffer keeps the first maxReplyBytes that are written to it.
type cappedBuffer []byte

func (s *cappedBuffer) Write(data []byte) (int, error) {
	*s = append(*s, data[:min(len(data), maxReplyBytes-len(*s))]...)
	return len(data), nil
}
