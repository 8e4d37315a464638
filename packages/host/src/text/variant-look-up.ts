/** The code behind `variants()`, in the JavaScript that every bundler parses. */
import type { VariantMacros } from './compiled-file.ts'

export const ONCE = 'function once(make){var made;return function(){return made||(made=make())}}'

/** It makes the key as `variantKey` does. A misspelt name stays in the key even when it is off, so it is an error. */
export const VARIANT_LOOK_UP = `function lookUp(names,table){
return function(macros){
var pairs=[];
Object.keys(macros||{}).sort().forEach(function(name){
var value=macros[name];
if(names.indexOf(name)<0||(value!==false&&value!==undefined))pairs.push(name+': '+value)
});
var key='{ '+pairs.join(', ')+' }';
if(table[key])return table[key]();
throw new Error('The variant '+key+' was not built. These were:\\n'+Object.keys(table).join('\\n'))
}}`

/** Such as `{ FOG: true, LIGHTS: 2 }`: the macros that are not off, by name. */
export function variantKey(macros: VariantMacros): string {
  const names = Object.keys(macros).filter((name) => macros[name] !== false)
  const pairs = names.sort().map((name) => `${name}: ${macros[name]}`)
  return `{ ${pairs.join(', ')} }`
}
