/** A Tiled map whose walls can be told by a layer, or by a property in its tileset. */
export const TOWN = {
  map: (tileset: string, layer = 'Walls') => `<?xml version="1.0"?>
    <map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="${tileset}"/>
      <layer name="Floor" width="3" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer>
      <layer name="${layer}" width="3" height="3"><data encoding="csv">0,2,0,0,2,0,0,0,0</data></layer>
    </map>`,
  tileset: `<?xml version="1.0"?>
    <tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
      <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    </tileset>`,
};

/** A ROS map of 9×7 cells of 0.1 m, free but for the one in the middle. */
export const ROOM = {
  'room.yaml':
    'image: room.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n',
  'room.pgm': `P2 9 7 255\n${Array.from({ length: 63 }, (_, cell) => (cell === 31 ? 0 : 254)).join(' ')}\n`,
};

/** A Tiled map of 5×3 cells. A wall of two rectangles has a door that is 0.6 of a cell wide. */
export const YARD = `<?xml version="1.0"?>
  <map orientation="orthogonal" width="5" height="3" tilewidth="10" tileheight="10">
    <objectgroup name="Walls">
      <object x="22" y="0" width="6" height="12"/>
      <object x="22" y="18" width="6" height="12"/>
    </objectgroup>
    <objectgroup name="Things">
      <object name="Start" x="5" y="15"><point/></object>
      <object name="Exit" x="45" y="15"><point/></object>
    </objectgroup>
  </map>`;
