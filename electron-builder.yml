appId: org.galatea.studio
productName: Galatea
directories:
  output: dist
files:
  - out
# Worker threads load their modules from real files.
asar: false
npmRebuild: false
icon: assets/icon.svg
fileAssociations:
  - ext: galatea
    name: Galatea project
    mimeType: application/x-galatea
linux:
  target: AppImage
  category: Graphics
mac:
  target: dmg
  category: public.app-category.graphics-design
  extendInfo:
    NSCameraUsageDescription: Galatea shows your character in the room, on a printed marker.
win:
  target: nsis
