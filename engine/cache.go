package engine

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A cache keeps the values that were used last, up to a total weight.
type cache[K comparable, V interface{ weight() int }] struct {
	mu          sync.Mutex
	lru         *simplelru.LRU[K, V]
	total, room int
}

func newCache[K comparable, V interface{ weight() int }](room int) *cache[K, V] {
	c := &cache[K, V]{room: room}
	c.lru, _ = simplelru.NewLRU(math.MaxInt, func(_ K, old V) { c.total -= old.weight() }) // fails only for a size below 1
	return c
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lru.Get(key)
}

// put replaces an entry, or removes it if the new value alone is too heavy.
func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lru.Remove(key); value.weight() > c.room {
		return
	}
	c.lru.Add(key, value)
	for c.total += value.weight(); c.total > c.room; {
		c.lru.RemoveOldest()
	}
}

func (c *cache[K, V]) remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lru.Remove(key)
}
