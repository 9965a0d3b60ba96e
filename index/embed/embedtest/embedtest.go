// Package embedtest is an embeddings endpoint for tests.
package embedtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Serve answers for a model that knows one thing: that burglars and locks belong together.
func Serve(w http.ResponseWriter, r *http.Request) {
	var request struct{ Input []string }
	if json.NewDecoder(r.Body).Decode(&request) != nil {
		http.Error(w, "no", http.StatusBadRequest)
		return
	}
	var items []string
	for i, input := range request.Input {
		vector := "[0.1, 1]"
		if strings.Contains(input, "burglar") || strings.Contains(input, "locked") {
			vector = "[1, 0.1]"
		}
		items = append(items, fmt.Sprintf(`{"index": %d, "embedding": %s}`, i, vector))
	}
	_, _ = fmt.Fprintf(w, `{"data": [%s]}`, strings.Join(items, ","))
}
