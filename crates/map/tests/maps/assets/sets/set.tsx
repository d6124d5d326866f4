<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="set" tilewidth="4" tileheight="4" tilecount="4" columns="4">
 <image source="tiles.png" width="16" height="4"/>
</tileset>
