package dev.lockstep.life.engine.sparse.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TileIndexTest {
    @Test
    void agreesWithAHashMapWhileTilesComeAndGo() {
        var random = new SplittableRandom(5);
        var index = new TileIndex();
        var expected = new HashMap<Tile.Position, Integer>();
        for (int i = 0; i < 20_000; i++) {
            var position = new Tile.Position(random.nextInt(-12, 12), (1L << 40) + random.nextInt(24));
            Integer tile = expected.remove(position);
            if (tile == null) {
                tile = index.add(position.column(), position.row());
                assertThat(expected.containsValue(tile)).isFalse();
                expected.put(position, tile);
            } else {
                index.remove(tile);
                assertThat(index.exists(tile)).isFalse();
            }
            if (i % 500 == 0) {
                assertAgrees(index, expected);
            }
        }
        assertThat(index.end()).isLessThan(24 * 24);
    }

    private static void assertAgrees(TileIndex index, Map<Tile.Position, Integer> expected) {
        assertThat(index.size()).isEqualTo(expected.size());
        expected.forEach((position, tile) -> {
            for (int direction = 0; direction < Tile.NEIGHBOURS; direction++) {
                var near = new Tile.Position(position.column() + direction % 3 - 1, position.row() + direction / 3 - 1);
                int neighbour = expected.getOrDefault(near, TileIndex.NONE);
                assertThat(index.find(near.column(), near.row())).isEqualTo(neighbour);
                assertThat(index.neighbour(tile, direction)).isEqualTo(neighbour);
            }
        });
    }
}
