package knowledge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxpan/index/service"
)

const (
	protocolVersion = "2025-06-18" // the last that Archon speaks
	maxReplyBytes   = 8 << 20
)

// Ask checks the server's health, and stores for Cached the replies that are not yet stored.
// Each query has a session of its own, so that a restart of the server breaks nothing.
func (a Archon) Ask(ctx context.Context) error {
	client := service.Client()
	client.Transport = contextTransport{ctx}
	transport := &mcp.StreamableClientTransport{
		Endpoint: a.endpoint(), HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true, MaxEventSize: maxReplyBytes,
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "ctxpan", Version: "1"}, nil).Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocolVersion})
	if err != nil {
		return service.WithoutAddress(err)
	}
	defer func() { _ = session.Close() }() // the replies are stored by then
	if health, _, err := callTool(ctx, session, call{Tool: "health_check"}); err != nil {
		return err
	} else if health.Health.Status == "unhealthy" {
		return errors.New("it reports that it is unhealthy")
	}
	var failures [3]error
	var calls sync.WaitGroup
	for i, c := range a.calls() {
		if _, fresh := a.cachedReply(c); !fresh {
			calls.Go(func() {
				var written []byte
				_, written, failures[i] = callTool(ctx, session, c)
				if failures[i] == nil {
					failures[i] = a.replies(keptFor).Put(c.key(), written)
				}
			})
		}
	}
	calls.Wait()
	return cmp.Or(failures[:]...)
}

// endpoint lets the settings give the server's address alone.
func (a Archon) endpoint() string {
	if address, err := url.Parse(a.URL); err == nil && strings.Trim(address.Path, "/") == "" {
		return address.JoinPath("mcp").String()
	}
	return a.URL
}

// callTool reads the reply itself, since Archon writes its reply as JSON in a string, and reports failure only there.
func callTool(ctx context.Context, session *mcp.ClientSession, c call) (r reply, written []byte, err error) {
	answer, err := session.CallTool(ctx, &mcp.CallToolParams{Name: c.Tool, Arguments: c.Arguments})
	if err != nil {
		return r, nil, fmt.Errorf("%s: %w", c.Tool, service.WithoutAddress(err))
	}
	for _, content := range answer.Content {
		if content, isText := content.(*mcp.TextContent); isText {
			written = append(written, content.Text...)
		}
	}
	switch {
	case answer.IsError:
		err = fmt.Errorf("%s: %s", c.Tool, written)
	case json.Unmarshal(written, &r) != nil:
		err = fmt.Errorf("%s: its reply was not the JSON expected", c.Tool)
	case !r.Success && !strings.Contains(r.Error, "extraction is disabled"): // such a server has no examples, and is not failing
		err = fmt.Errorf("%s: %s", c.Tool, cmp.Or(r.Error, "it failed"))
	}
	return r, written, err
}

// contextTransport ends every request with a context. The SDK would wait seconds more to close a session that hangs.
type contextTransport struct{ ctx context.Context }

func (b contextTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return http.DefaultTransport.RoundTrip(request.WithContext(b.ctx))
}
