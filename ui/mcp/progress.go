package mcp

import (
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const progressInterval = 100 * time.Millisecond

// progress tells the calls that wait for the index how far it is.
type progress struct {
	mu          sync.Mutex
	done, total int
}

func (p *progress) report(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if total != p.total || p.done == p.total {
		p.done, p.total = 0, total
	}
	p.done = max(p.done, done) // workers report out of order
}

// follow sends a call's progress until stop is called. The protocol wants each figure above the one before.
func (p *progress) follow(ctx context.Context, request *sdk.CallToolRequest) (stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	sent := -1
	send := func(done, total int) {
		if done > sent {
			sent = done
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{
				ProgressToken: token, Progress: float64(done), Total: float64(total), Message: "indexing files",
			})
		}
	}
	stopped := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		for ticks := time.Tick(progressInterval); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
			}
			p.mu.Lock()
			done, total := p.done, p.total
			p.mu.Unlock()
			if done < total || total == 0 || sent >= 0 {
				send(done, total)
			}
		}
	})
	return func() {
		close(stopped)
		following.Wait()
	}
}
