<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="kit" tilewidth="16" tileheight="16" tilecount="8" columns="0">
 <tile id="0"><image width="16" height="16" source="art/brick.png"/></tile>
 <tile id="1" type="pushwall"><image width="16" height="16" source="art/brick.png"/></tile>
 <tile id="2" type="door_gold">
  <properties><property name="lock" value="gold"/></properties>
  <image width="16" height="16" source="art/a.png"/>
 </tile>
 <tile id="3" type="floor floor_planks"><image width="16" height="16" source="art/b.png"/></tile>
 <tile id="4" type="exit"><image width="16" height="16" source="art/c.png"/></tile>
 <tile id="5" type="start"><image width="16" height="16" source="art/d.png"/></tile>
 <tile id="6" type="watchman"><image width="16" height="16" source="art/e.png"/></tile>
 <tile id="7"><image width="16" height="16" source="art/hound.png"/></tile>
</tileset>
